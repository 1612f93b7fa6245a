#include "training/evolution/settings.hpp"

#include "protocol/cli/command_line.hpp"

namespace damier {

void add_preset_flag(Fields& fields, Preset& preset) {
  fields.choice("preset", preset, {kPresetNames.begin(), kPresetNames.end()},
                "the paper's experiment, evolution with gradient descent, or evolution alone");
}

Settings Settings::of(Preset preset, NetworkKind network) {
  if (preset == Preset::paper)
    return {.method = PaperExperiment{}, .budget = {.generations = 840}, .measure_games = 100};
  if (preset == Preset::strong) return {.method = StrongSettings{}, .budget = {.generations = 60}};
  const EsSettings es = EsSettings::of(network);
  if (network == NetworkKind::n_tuples) return {.method = es, .budget = {.generations = 32}, .measure_every = 5};
  return {.method = es, .budget = {.generations = 300, .minutes = 4.5}, .measure_every = 25, .measure_games = 100};
}

// Of two facts with one name, the later counts.
Settings Settings::of(const Facts& facts) {
  Preset preset = kDefaultPreset;
  NetworkKind network = NetworkKind::n_tuples;
  for (const auto& [name, value] : facts) {
    if (name == "preset") preset = static_cast<Preset>(parse_choice("--preset", value, kPresetNames));
    if (name == "network") network = static_cast<NetworkKind>(parse_choice("--network", value, kNetworkKindNames));
  }
  Settings settings = of(preset, network);
  Fields fields;
  settings.add_fields(fields);
  for (const auto& [name, value] : facts) {
    if (const Fields::Field* const field = fields.find(name))
      field->set(value);
    else if (name != "preset")
      throw UsageError("there is no --{} for the {} preset{}", name, name_of(preset),
                       preset == Preset::es ? fmt::format(" with --network {}", name_of(network)) : "");
  }
  return settings;
}

std::optional<double> Settings::target_fitness() const {
  const auto* const experiment = std::get_if<PaperExperiment>(&method);
  return experiment != nullptr ? experiment->operators.target_fitness : std::nullopt;
}

void Settings::add_fields(Fields& fields) {
  add_seed_flag(fields, seed);
  fields.integer("generations", budget.generations, 0, 100'000'000, "stop at this generation; 0 for no limit");
  fields.real("minutes", budget.minutes, 0, 1e9, "stop after the generation in which this time is up; 0 for no limit");
  std::visit([&](auto& own) { own.add_fields(fields); }, method);
  fields.integer("measure-every", measure_every, 0, 1'000'000,
                 "generations between the matches that show the champion's strength; 0 for none");
  fields.integer("measure-games", measure_games, 0, 1'000'000,
                 "the games of such a match; 0 for more as the generations grow");
  fields.integer("sample-games", sample_games, 0, kMaxSampleGames, "how many games to keep of each generation");
}

Facts Settings::facts() const {
  Settings bound = *this;
  Fields fields;
  bound.add_fields(fields);
  Facts facts{{"preset", std::string(name_of(preset()))}};
  for (const Fields::Field& field : fields.all())
    if (!field.value.empty()) facts.push_back({field.name, field.value});
  return facts;
}

void Settings::check() const {
  std::visit([](const auto& own) { own.check(); }, method);
  if (measure_games % 2 != 0)
    throw UsageError("--measure-games must be even: each opening is played with both colours");
  if (budget.generations == 0 && budget.minutes == 0 && !target_fitness())
    throw UsageError("the run has no limit: give --generations or --minutes a value above 0");
}

Network Settings::founder(const Random& random) const {
  return std::visit([&](const auto& own) { return own.founder(random); }, method);
}

std::vector<Member> Settings::members(std::string_view population) const {
  return std::visit([&](const auto& own) { return own.members(population); }, method);
}

bool is_limit(std::string_view flag) { return flag == "generations" || flag == "minutes" || flag == "target-fitness"; }

bool is_measuring(std::string_view flag) { return flag.starts_with("measure-") || flag == "sample-games"; }

}  // namespace damier
