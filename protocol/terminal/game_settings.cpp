#include "protocol/terminal/game_settings.hpp"

#include <array>

#include "engine/notation/fen.hpp"
#include "protocol/terminal/commands.hpp"
#include "protocol/terminal/saved_games.hpp"

namespace damier::play {
namespace {

constexpr std::string_view kOurPrefix = "Damier", kPlayerPrefix = "Damier level ";

std::string tag_for(std::string_view setting) { return fmt::format("{}{}", kOurPrefix, setting); }

// The ballot of a game from the board is a fact of that game, and stays when its settings change.
bool is_setting_name(std::string_view tag) { return tag.starts_with(kOurPrefix) && tag != tag_for("BallotPlies"); }

// A path has to hold in any working folder.
std::string lasting_value(const Option& option, const Options& options) {
  const std::string value = option.get(options);
  return option.is_path() ? plain_path(path_from(value)).string() : value;
}

std::string_view recorded_value(const pdn::Record& record, const Option& option) {
  if (const std::optional<Colour> side = recorded_side(record); side && option.name == "Level")
    if (const std::string_view name = record.tag(colour_name(*side)); name.starts_with(kPlayerPrefix))
      return name.substr(kPlayerPrefix.size());
  const std::string_view value = record.tag(tag_for(option.name));
  // The book is usually on in a game, but the tag of a game that had it off is left out like that of any default.
  return value.empty() && option.name == "OwnBook" && recorded_side(record) ? "false" : value;
}

}  // namespace

std::string player_name(const Options& options) { return fmt::format("{}{}", kPlayerPrefix, options.level); }

void record_settings(pdn::Record& record, Colour engines_side, const Options& options, const Limits& limits) {
  const auto add = [&](std::string_view name, const auto& value) {
    record.set_tag(tag_for(name), fmt::format("{}", value));
  };
  std::erase_if(record.tags, [](const pdn::Tag& tag) { return is_setting_name(tag.name); });

  // The person may have changed sides. In a game between others, the players keep their names.
  const std::string_view ours = colour_name(engines_side), theirs = colour_name(opponent(engines_side));
  const bool changed_sides = record.tag(theirs).starts_with(kPlayerPrefix);
  const bool is_named = changed_sides || record.tag(ours).starts_with(kPlayerPrefix);
  if (changed_sides) record.set_tag(theirs, std::string(record.tag(ours)));
  if (is_named) {
    record.set_tag(ours, player_name(options));
  } else {
    add("Side", ours);
    add("Level", options.level);
  }

  if (limits.move_time) add("MoveTime", static_cast<std::int64_t>(limits.move_time->count()));
  if (limits.depth) add("Depth", *limits.depth);
  if (limits.nodes) add("Nodes", *limits.nodes);
  for (const Option& option : option_table())
    if (option.name != "Level" && option.get(options) != option.get({}))
      add(option.name, lasting_value(option, options));
}

bool is_setting(const pdn::Tag& tag) { return is_setting_name(tag.name) || tag.value.starts_with(kPlayerPrefix); }

std::optional<Colour> recorded_side(const pdn::Record& record) {
  const auto names_us = [&](Colour side) { return record.tag(colour_name(side)).starts_with(kOurPrefix); };
  for (const Colour side : {Colour::black, Colour::white})
    if (record.tag(tag_for("Side")) == colour_name(side)) return side;
  if (names_us(Colour::black) == names_us(Colour::white)) return std::nullopt;
  return names_us(Colour::black) ? Colour::black : Colour::white;
}

std::optional<Limits> recorded_limits(const pdn::Record& record) {
  Limits limits;
  CommandLine flags("", "", {});
  add_limit_flags(flags, limits, 0);
  for (const Fields::Field& flag : flags.all())
    if (const std::string_view value = record.tag(tag_for(flag.name)); !value.empty()) flag.set(std::string(value));
  return limits.any() ? std::optional(limits) : std::nullopt;
}

std::vector<std::string> restore_options(const pdn::Record& record, Engine& engine, const Options& usual,
                                         const std::set<std::string>& fixed) {
  std::vector<std::string> faults;
  for (const Option& option : option_table()) {
    const std::string_view recorded = recorded_value(record, option);
    const std::string value = recorded.empty() ? option.get(usual) : std::string(recorded);
    if (fixed.contains(std::string(option.flag)) || value == option.get(engine.options())) continue;
    try {
      engine.set_option(option.name, value);
    } catch (const Error& error) {
      faults.push_back(fmt::format("The game goes on without its {}: {}", option.name, error.what()));
    }
  }
  // A game's book went with the built-in network, and would play in the place of the one that the command names.
  if (!usual.own_book && !engine.options().book_suits_network() && record.tag(tag_for("WeightsFile")).empty())
    engine.set_option("OwnBook", "false");
  return faults;
}

}  // namespace damier::play
