#include "training/evolution/settings.hpp"

#include <algorithm>
#include <tuple>

#include "protocol/cli/common_flags.hpp"
#include "training/evolution/es/genome.hpp"
#include "training/evolution/method/generation_record.hpp"
#include "training/evolution/operators/operator_flags.hpp"

namespace damier {
namespace {

constexpr std::array<std::string_view, 3> kPresetNames{"paper", "strong", "es"};

Settings es_defaults() {
  return {.preset = Preset::es,
          .budget = {.generations = EsSettings::kGenerations, .minutes = EsSettings::kMinutes},
          .operators = {.parents = 1, .offspring = 1},
          .paper = {.initial_weight = 0.3,
                    .initial_king = 1.5,
                    .scoring = {.material_weight = 0.4},
                    .horizon = {.depth = 2, .max_forced = 0, .quiescence = true},
                    .openings = Openings::random,
                    .min_depth = 1,
                    .max_king_steps = 30},
          .strong = {.shape = {.nodes_by_size = {1, 1, 0, 0, 0, 0}, .phases = 3}},
          .averaging = 0.2,
          .measure_every = 25};
}

// The es preset has the flags of both kinds of network, and those of the other kind would do nothing.
void check_network_flags(const Settings& settings) {
  const Settings defaults = es_defaults();
  if (settings.es.network == NetworkKind::paper && settings.strong.shape != defaults.strong.shape)
    throw UsageError("--sub-boards and --phases need --network strong");
  const auto sizes = [](const PaperSettings& paper) {
    return std::tuple(paper.smallest_sub_board, paper.second_nodes, paper.third_nodes, paper.initial_weight);
  };
  if (settings.es.network == NetworkKind::strong && sizes(settings.paper) != sizes(defaults.paper))
    throw UsageError("--smallest-sub-board, --second-nodes, --third-nodes and --initial-weight need --network paper");
}

}  // namespace

void add_preset_flag(CommandLine& line, Preset& preset) {
  line.choice("preset", preset, {kPresetNames.begin(), kPresetNames.end()},
              "the paper's experiment, evolution with gradient descent, or an evolution strategy");
}

std::string_view name_of(Preset preset) { return kPresetNames[static_cast<std::size_t>(preset)]; }

Settings Settings::of(Preset preset) {
  if (preset == Preset::es) return es_defaults();
  if (preset == Preset::paper) return {.preset = preset, .budget = {.generations = PaperSettings::kGenerations}};
  return {.preset = preset,
          .budget = {.generations = StrongSettings::kGenerations},
          .operators = {.parents = 1, .offspring = 2, .survival = evolution::Survival::comma},
          .averaging = 0.1,
          .measure_every = 2,
          .measure_games = 60};
}

void Settings::turn_off_later_features() {
  if (preset != Preset::strong) return;
  strong.played_out = 1;
  strong.recombination = Recombination::none;
  averaging = 0;
}

void Settings::add_flags(CommandLine& line) {
  add_preset_flag(line, preset);
  add_seed_flag(line, seed);
  line.integer("generations", budget.generations, 0, 100'000'000, "stop at this generation; 0 for no limit");
  line.real("minutes", budget.minutes, 0, 1e9, "stop after the generation in which this time is up; 0 for no limit");
  switch (preset) {
    case Preset::paper:
      evolution::add_operator_flags(line, operators);
      evolution::add_step_flags(line, operators);
      paper.add_flags(line);
      break;
    case Preset::strong:
      evolution::add_operator_flags(line, operators);
      strong.add_flags(line);
      break;
    case Preset::es:
      es.add_flags(line);
      paper.add_game_flags(line);
      paper.add_network_flags(line);
      strong.add_shape_flags(line);
      break;
  }
  if (preset != Preset::paper)
    line.real("averaging", averaging, 0, 1,
              "the champion is the average of about this share of the latest generations");
  line.integer("measure-every", measure_every, 0, 1'000'000,
               "generations between the champion's matches with the piece counter; 0 for none");
  line.integer("measure-games", measure_games, 2, 1'000'000, "the games of such a match");
  line.integer("sample-games", sample_games, 0, kMaxSampleGames, "how many games to keep of each generation");
}

void Settings::check() const {
  evolution::check(operators);
  if (preset == Preset::paper && operators.field_size() < 2)
    throw UsageError("a tournament needs two players: raise --offspring");
  if (measure_games % 2 != 0)
    throw UsageError("--measure-games must be even: each opening is played with both colours");
  if (budget.generations == 0 && budget.minutes == 0 && !operators.target_fitness)
    throw UsageError("the run has no limit: give --generations or --minutes a value above 0");
  if (preset == Preset::es) check_network_flags(*this);
  paper.check();
}

std::vector<KeyValue> Settings::facts() const {
  Settings bound = *this;
  CommandLine line("", "", {});
  bound.add_flags(line);
  std::vector<KeyValue> facts;
  facts.reserve(line.defaults().size());
  for (const auto& [name, value] : line.defaults()) facts.push_back({name, value});
  return facts;
}

Settings Settings::from(const std::vector<KeyValue>& facts) try {
  const auto preset = std::ranges::find(facts, "preset", &KeyValue::name);
  if (preset == facts.end()) throw Error("no preset");
  Settings settings = of(static_cast<Preset>(parse_choice("the preset", preset->value, kPresetNames)));
  settings.turn_off_later_features();
  CommandLine line("", "", {});
  settings.add_flags(line);
  std::vector<std::string> arguments;
  arguments.reserve(facts.size());
  for (const KeyValue& fact : facts) arguments.push_back(fmt::format("--{}={}", fact.name, fact.value));
  line.parse(arguments);
  settings.check();
  return settings;
} catch (const Error& error) {
  throw Error("its settings are unknown to this program: {}", error.what());
}

bool is_limit(std::string_view flag) { return flag == "generations" || flag == "minutes" || flag == "target-fitness"; }

bool is_measuring(std::string_view flag) { return flag.starts_with("measure-") || flag == "sample-games"; }

Network random_network(const Settings& settings, const Random& random) {
  const bool is_strong = settings.preset == Preset::strong || settings.es.network == NetworkKind::strong;
  const Network network =
      is_strong ? Network(in_integers(random_real_network(settings.strong.shape, random)))
                : random_paper_network(settings.paper.initial_weight, settings.paper.initial_king, random);
  return settings.preset == Preset::es ? es_founder(network, settings.es, settings.paper) : network;
}

}  // namespace damier
