#include "training/evolution/settings.hpp"

#include <algorithm>
#include <tuple>

#include "protocol/cli/command_line.hpp"
#include "training/evolution/es/strategy.hpp"
#include "training/evolution/method/generation_record.hpp"

namespace damier {
namespace {

// What the rest of the trainer knows of a preset.
struct PresetRow {
  Settings defaults;
  void (*add_fields)(Settings&, Fields&);
  std::unique_ptr<Method> (*make_method)(const Settings&, const RunContext&);
  std::vector<Member> (*members)(const Settings&, std::string_view population);
};

const PresetRow& row_of(Preset preset) {
  static const std::array<PresetRow, kPresetNames.size()> kPresets{{
      {{.preset = Preset::paper, .budget = {.generations = 840}},
       [](Settings& settings, Fields& fields) {
         evolution::add_operator_flags(fields, settings.operators);
         evolution::add_step_flags(fields, settings.operators);
         settings.paper.add_fields(fields);
       },
       [](const Settings& settings, const RunContext& context) { return paper_method(context, settings.paper); },
       [](const Settings& /*settings*/, std::string_view population) { return paper_members(population); }},

      {{.preset = Preset::strong,
        .budget = {.generations = 50},
        .operators = {.parents = 1, .offspring = 2, .survival = evolution::Survival::comma},
        .averaging = 0.1,
        .measure_every = 2,
        .measure_games = 60},
       [](Settings& settings, Fields& fields) {
         evolution::add_operator_flags(fields, settings.operators);
         settings.strong.add_fields(fields);
       },
       [](const Settings& settings, const RunContext& context) { return strong_method(context, settings.strong); },
       [](const Settings& /*settings*/, std::string_view population) { return strong_members(population); }},

      {{.preset = Preset::es,
        .budget = {.generations = 300, .minutes = 4.5},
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
        .measure_every = 25},
       [](Settings& settings, Fields& fields) {
         settings.es.add_fields(fields);
         settings.paper.add_game_fields(fields);
         settings.paper.add_network_fields(fields);
         settings.strong.add_shape_fields(fields);
       },
       [](const Settings& settings, const RunContext& context) {
         return es_method(context, settings.es, settings.paper,
                          random_network(settings, context.random.fork("founders")));
       },
       [](const Settings& settings, std::string_view population) {
         return es_members(settings.es, settings.paper, population);
       }},
  }};
  return kPresets[static_cast<std::size_t>(preset)];
}

// The es preset has the flags of both kinds of network, and those of the other kind would do nothing.
void check_network_flags(const Settings& settings) {
  const Settings& defaults = row_of(Preset::es).defaults;
  if (settings.es.network == NetworkKind::paper && settings.strong.shape != defaults.strong.shape)
    throw UsageError("--sub-boards and --phases need --network strong");
  const auto sizes = [](const PaperSettings& paper) {
    return std::tuple(paper.smallest_sub_board, paper.second_nodes, paper.third_nodes, paper.initial_weight);
  };
  if (settings.es.network == NetworkKind::strong && sizes(settings.paper) != sizes(defaults.paper))
    throw UsageError("--smallest-sub-board, --second-nodes, --third-nodes and --initial-weight need --network paper");
}

}  // namespace

void add_preset_flag(Fields& fields, Preset& preset) {
  fields.choice("preset", preset, {kPresetNames.begin(), kPresetNames.end()},
                "the paper's experiment, evolution with gradient descent, or an evolution strategy");
}

Settings Settings::of(Preset preset) { return row_of(preset).defaults; }

std::unique_ptr<Method> make_method(const Settings& settings, const Kernel& kernel, const WorkerPool& pool,
                                    const Path& folder) {
  return row_of(settings.preset)
      .make_method(settings, {Random(settings.seed), settings.operators, settings.averaging, settings.sample_games,
                              kernel, pool, folder});
}

std::vector<Member> members_of(const Settings& settings, std::string_view population) {
  return row_of(settings.preset).members(settings, population);
}

void Settings::turn_off_later_features() {
  if (preset != Preset::strong) return;
  strong.played_out = 1;
  strong.recombination = Recombination::none;
  averaging = 0;
}

void Settings::add_fields(Fields& fields) {
  add_preset_flag(fields, preset);
  add_seed_flag(fields, seed);
  fields.integer("generations", budget.generations, 0, 100'000'000, "stop at this generation; 0 for no limit");
  fields.real("minutes", budget.minutes, 0, 1e9, "stop after the generation in which this time is up; 0 for no limit");
  row_of(preset).add_fields(*this, fields);
  if (preset != Preset::paper)
    fields.real("averaging", averaging, 0, 1,
                "the champion is the average of about this share of the latest generations");
  fields.integer("measure-every", measure_every, 0, 1'000'000,
                 "generations between the champion's matches with the piece counter; 0 for none");
  fields.integer("measure-games", measure_games, 2, 1'000'000, "the games of such a match");
  fields.integer("sample-games", sample_games, 0, kMaxSampleGames, "how many games to keep of each generation");
}

void Settings::check() const {
  evolution::check(operators);
  if (preset == Preset::paper && operators.field_size() < 2)
    throw UsageError("a tournament needs two players: raise --offspring");
  if (measure_games % 2 != 0)
    throw UsageError("--measure-games must be even: each opening is played with both colours");
  if (budget.generations == 0 && budget.minutes == 0 && !operators.target_fitness)
    throw UsageError("the run has no limit: give --generations or --minutes a value above 0");
  if (strong.backfitting == Backfitting::on && strong.tuples_path.empty())
    throw UsageError("--backfitting needs --n-tuples");
  if (preset == Preset::es) check_network_flags(*this);
  paper.check();
}

std::vector<KeyValue> Settings::facts() const {
  Settings bound = *this;
  Fields fields;
  bound.add_fields(fields);
  std::vector<KeyValue> facts;
  for (const Fields::Field& field : fields.all())
    if (!field.value.empty()) facts.push_back({field.name, field.value});
  return facts;
}

Settings Settings::from(const std::vector<KeyValue>& facts) try {
  const auto preset = std::ranges::find(facts, "preset", &KeyValue::name);
  if (preset == facts.end()) throw Error("no preset");
  Settings settings = of(static_cast<Preset>(parse_choice("the preset", preset->value, kPresetNames)));
  settings.turn_off_later_features();
  Fields fields;
  settings.add_fields(fields);
  for (const auto& [name, value] : facts) {
    const Fields::Field* const field = fields.find(name);
    if (field == nullptr) throw Error("there is no setting {}", in_quotes(name));
    field->set(value);
  }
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
      is_strong ? Network(quantise(random_float_network(settings.strong.shape, random)))
                : random_paper_network(settings.paper.initial_weight, settings.paper.initial_king, random);
  return settings.preset == Preset::es ? es_founder(network, settings.es, settings.paper) : network;
}

}  // namespace damier
