#include "training/run/settings.hpp"

#include <algorithm>

#include "protocol/cli/common_flags.hpp"
#include "training/evolution/operator_flags.hpp"

namespace damier {
namespace {

constexpr std::array<std::string_view, 2> kPresetNames{"paper", "strong"};

}  // namespace

void add_preset_flag(CommandLine& line, Preset& preset) {
  line.choice("preset", preset, {kPresetNames.begin(), kPresetNames.end()},
              "the paper's network and experiment, or the strong ones");
}

std::string_view name_of(Preset preset) { return kPresetNames[static_cast<std::size_t>(preset)]; }

Settings Settings::of(Preset preset) {
  if (preset == Preset::paper) return {.preset = preset, .budget = {.generations = PaperSettings::kGenerations}};
  return {.preset = preset,
          .budget = {.generations = StrongSettings::kGenerations},
          .operators = {.parents = 1, .offspring = 2},
          .measure_every = 2,
          .measure_games = 60};
}

void Settings::add_flags(CommandLine& line) {
  add_preset_flag(line, preset);
  add_seed_flag(line, seed);
  line.integer("generations", budget.generations, 0, 100'000'000, "stop at this generation; 0 for no limit");
  line.real("minutes", budget.minutes, 0, 1e9, "stop after the generation in which this time is up; 0 for no limit");
  evolution::add_operator_flags(line, operators);
  if (preset == Preset::paper) {
    evolution::add_step_flags(line, operators);
    paper.add_flags(line);
  } else {
    strong.add_flags(line);
  }
  line.integer("measure-every", measure_every, 0, 1'000'000,
               "generations between the champion's matches with the piece counter; 0 for none");
  line.integer("measure-games", measure_games, 2, 1'000'000, "the games of such a match");
  line.integer("sample-games", sample_games, 0, 1000, "how many of the champion's games to keep of each generation");
}

void Settings::check() const {
  evolution::check(operators);
  if (preset == Preset::paper && operators.field_size() < 2)
    throw UsageError("a tournament needs two players: raise --offspring");
  if (measure_games % 2 != 0)
    throw UsageError("--measure-games must be even: each opening is played with both colours");
  if (budget.generations == 0 && budget.minutes == 0 && !operators.target_fitness)
    throw UsageError("the run has no limit: give --generations or --minutes a value above 0");
  paper.check();
}

std::vector<Fact> Settings::facts() const {
  Settings bound = *this;
  CommandLine line("", "", {});
  bound.add_flags(line);
  std::vector<Fact> facts;
  facts.reserve(line.defaults().size());
  for (const auto& [name, value] : line.defaults()) facts.push_back({name, value});
  return facts;
}

Settings Settings::from(const std::vector<Fact>& facts) try {
  const auto preset = std::ranges::find(facts, "preset", &Fact::name);
  if (preset == facts.end()) throw Error("no preset");
  Settings settings = of(static_cast<Preset>(parse_choice("the preset", preset->value, kPresetNames)));
  settings.strong.played_out = 1;  // A run that does not say played every game out.
  CommandLine line("", "", {});
  settings.add_flags(line);
  std::vector<std::string> arguments;
  arguments.reserve(facts.size());
  for (const Fact& fact : facts) arguments.push_back(concat("--", fact.name, '=', fact.value));
  line.parse(arguments);
  settings.check();
  return settings;
} catch (const Error& error) {
  throw Error("its settings are unknown to this program: ", error.what());
}

bool is_limit(std::string_view flag) { return flag == "generations" || flag == "minutes" || flag == "target-fitness"; }

}  // namespace damier
