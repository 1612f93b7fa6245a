#include "training/evolution/evolve_command.hpp"

#include <algorithm>
#include <thread>

#include "engine/storage/text_file.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {
namespace {

CommandLine evolve_line() {
  return {"damier-train evolve --out DIR [options]",
          "Evolves a player by self-play tournaments. Each option is also a key of the config file, as in "
          "'depth = 6'.\nThe preset decides which options there are: see 'evolve --preset NAME --help'.",
          {"damier-train evolve --preset es --out runs/first", "damier-train evolve --out runs/strong --minutes 10",
           "damier-train evolve --preset paper --out runs/paper --seeds 1-5",
           "damier-train evolve --preset paper --out runs/deeper --depth 6 --minutes 30 --from runs/paper/seed-1",
           "damier-train evolve --out runs/first --resume --generations 2000"}};
}

// Ranks on one machine share its cores, unless mpirun has already given each its own.
int default_threads() {
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  return std::clamp(cores / WorkerPool::ranks_on_this_machine(), 1, available_cores());
}

}  // namespace

struct EvolveRequest::Parsed {
  Settings settings;
  std::set<std::string> given;

  [[nodiscard]] bool gives(const std::string& flag) const { return given.contains(flag); }

  // A limit that is given alone lifts the other.
  void settle_limits() {
    if (gives("minutes") && !gives("generations")) settings.budget.generations = 0;
    if (gives("generations") && !gives("minutes")) settings.budget.minutes = 0;
  }

  // The strong preset's defaults suit one parent. Operators that choose among several would do nothing under them.
  void settle_operators(const evolution::Operators& defaults) {
    evolution::Operators& operators = settings.operators;
    if (gives("parents") && !gives("offspring"))
      operators.offspring =
          std::clamp(operators.parents * defaults.offspring / defaults.parents, 1, evolution::kMaxIndividuals);
    if (operators.parents > 1 && !gives("survival")) operators.survival = evolution::Survival::plus;
    if ((operators.parents > 1 || operators.field_size() > operators.offspring) && !gives("recombination"))
      settings.strong.recombination = Recombination::none;
  }
};

// The preset decides which flags there are, so a first reading takes those of every preset and leaves their values.
EvolveRequest::EvolveRequest(Arguments arguments)
    : threads(default_threads()), arguments_(arguments.begin(), arguments.end()) {
  CommandLine line = evolve_line();
  Path config;
  add_own_flags(line, config);
  Preset preset = kDefaultPreset;
  add_preset_flag(line, preset);
  for (std::size_t each = 0; each < kPresetNames.size(); ++each) {
    Settings settings = Settings::of(static_cast<Preset>(each));
    Fields fields;
    settings.add_fields(fields);
    for (const Fields::Field& field : fields.all())
      if (line.find(field.name) == nullptr) line.option(field.name, "X", "", [](const std::string& /*value*/) {});
  }

  std::vector<std::string> without_help = arguments_;
  const bool wants_help = std::erase(without_help, "--help") + std::erase(without_help, "-h") > 0;
  line.parse(without_help);
  gives_seed_ = line.given("seed");
  if (gives_seed_ && line.given("seeds")) throw UsageError("give --seed or --seeds, not both");
  // It is read once, as it may be a pipe.
  constexpr std::size_t kMaxConfigBytes = 1 << 20;
  if (!config.empty()) config_text_ = read_text_file(config, kMaxConfigBytes);
  line.parse_config(config, config_text_);
  if (gives_seed_) seeds.clear();
  if (line.given("preset")) preset_ = preset;
  if (wants_help) (void)parse_onto(Settings::of(preset));
  line.require("out");
}

EvolveRequest EvolveRequest::for_seed(std::uint64_t seed) const {
  EvolveRequest one = *this;
  one.out = seed_folder(out, seed);
  one.seed_ = seed;
  return one;
}

EvolveRequest EvolveRequest::as_prepared() const {
  EvolveRequest plain = *this;
  plain.resume = true;
  plain.arguments_.clear();
  plain.config_text_.clear();
  return plain;
}

void EvolveRequest::add_own_flags(CommandLine& line, Path& config) {
  line.path("out", out, "DIR", "the run folder");
  line.flag("resume", resume, "go on with the run in that folder");
  line.option("seeds", "1-5", "a run for each of these seeds, one after the other, in the folders DIR/seed-N",
              [this](const std::string& text) { seeds = parse_seeds(text); });
  line.path("from", from, "FILE.net|DIR", "start from one network, or from another run's population");
  line.path("config", config, "FILE", "read options from this file; those of the command line come first");
  add_threads_flag(line, threads);
}

EvolveRequest::Parsed EvolveRequest::parse_onto(Settings settings) const {
  CommandLine line = evolve_line();
  EvolveRequest unused = *this;
  Path config;
  unused.add_own_flags(line, config);
  settings.add_fields(line);
  try {
    line.parse(arguments_);
    line.parse_config(config, config_text_);
  } catch (const UsageError& error) {
    throw UsageError("{} (for the {} preset)", error.what(), name_of(settings.preset));
  }
  settings.seed = seed_.value_or(settings.seed);
  return {settings, line.all_given()};
}

Settings EvolveRequest::new_settings(const std::optional<Settings>& inherited) const {
  if (inherited && preset_ && inherited->preset != *preset_)
    throw UsageError("--from {} is of the {} preset, not {}{}", from.string(), name_of(inherited->preset),
                     name_of(*preset_), preset_ == Preset::es ? "; es can start from its best.net" : "");
  Settings defaults = inherited.value_or(Settings::of(preset_.value_or(kDefaultPreset)));
  if (config_text_.starts_with(kSettingsHeading)) defaults.turn_off_later_features();
  Parsed parsed = parse_onto(defaults);
  parsed.settle_limits();
  parsed.settle_operators(defaults.operators);
  parsed.settings.check();
  return parsed.settings;
}

Settings EvolveRequest::resumed_settings(const Checkpoint& checkpoint) const {
  Parsed parsed = parse_onto(checkpoint.settings);
  parsed.settle_limits();
  Settings& settings = parsed.settings;
  const std::vector<KeyValue> asked = settings.facts();
  for (const KeyValue& fact : checkpoint.settings.facts()) {
    if (is_limit(fact.name) || is_measuring(fact.name) || (seed_ && fact.name == "seed") ||
        std::ranges::count(asked, fact) > 0)
      continue;
    throw UsageError("the run in {} has --{} {}, which --resume cannot change; start a new run --from it instead",
                     out.string(), fact.name, fact.value);
  }
  const std::vector<KeyValue> had = checkpoint.settings.facts();
  for (const KeyValue& fact : asked)
    if (std::ranges::count(had, fact.name, &KeyValue::name) == 0 && !is_limit(fact.name))
      throw UsageError("the run in {} has no --{}; start a new run --from it instead", out.string(), fact.name);
  if (parsed.gives("minutes") && settings.budget.minutes > 0) settings.budget.minutes += checkpoint.seconds / 60;
  settings.check();
  return settings;
}

}  // namespace damier
