#include "training/arena/recorder.hpp"

#include <algorithm>

#include "engine/storage/paths.hpp"
#include "engine/support/random.hpp"
#include "engine/support/text.hpp"
#include "protocol/cli/output_flags.hpp"
#include "training/arena/engines/player.hpp"

namespace damier::arena {
namespace {

std::vector<std::string> fingerprint_of(const MatchSettings& settings, std::string EngineConfig::*description) {
  std::vector<std::string> fingerprint{
      fmt::format("{}{}", settings.engines.size(), settings.gauntlet ? " engines, gauntlet" : " engines")};
  for (const EngineConfig& engine : settings.engines)
    fingerprint.push_back(fmt::format("name={} {} {}", engine.name, engine.*description, limit_text(engine.limits)));
  std::uint64_t hash = 0;
  for (const Game& opening : settings.openings) hash = scramble(hash + opening.position().hash());
  fingerprint.push_back(
      fmt::format("{} openings, whose order has the checksum {}", settings.openings.size(), hash % 1'000'000'000));
  fingerprint.emplace_back(settings.files.pdn.empty() ? "no --pdn" : "a --pdn");
  for (const Adjudicator& adjudicator : settings.referee.adjudicators)
    fingerprint.push_back("adjudication when " + adjudicator.reason);
  return fingerprint;
}

MatchPlace place_of(const MatchSettings& settings) {
  std::error_code unknown;
  MatchPlace place{std::filesystem::current_path(unknown).string(),
                   fingerprint_of(settings, &EngineConfig::absolute_description)};
  for (const EngineConfig& engine : settings.engines) place.names.push_back(engine.name);
  return place;
}

RelativePaths paths_of(const MatchFiles& files) {
  const auto from_state = [&files](const Path& path) -> std::string {
    std::error_code unknown;
    if (files.state.empty() || path.empty() || is_stream(path)) return "";
    return proximate(absolute(path, unknown), link_target(files.state).parent_path(), unknown).string();
  };
  return {from_state("."), from_state(files.pdn), from_state(files.json), from_state(files.log)};
}

// A path may be typed as before, which lets a whole folder be moved, or lead to the same file by another way.
void expect_same_match(const MatchState& saved, const std::vector<std::string>& given, const MatchPlace& place) {
  const auto line_of = [](const std::vector<std::string>& lines, std::size_t line) {
    return line < lines.size() ? lines[line] : "nothing more";
  };
  for (std::size_t line = 0; line < std::max(saved.fingerprint.size(), given.size()); ++line) {
    const std::string was = line_of(saved.fingerprint, line), is = line_of(given, line);
    const bool has_same_files =
        line < given.size() && line_of(saved.place.absolute_fingerprint, line) == place.absolute_fingerprint[line];
    if (!saved.means_the_same(was, is) && !has_same_files)
      throw Error("it is another match's\n  that had: {}\n  this has: {}", was, is);
  }
}

// A file may have another name by now, so it is looked for by its contents.
void expect_same_inputs(std::span<const CheckedInput> saved, std::span<const CheckedInput> present) {
  const auto identity = [](const CheckedInput& input) { return std::pair(input.reader, input.checksum); };
  for (const CheckedInput& input : saved)
    if (std::ranges::count(present, identity(input), identity) == 0)
      throw Error("{} has changed since the match began; if that cannot affect the games, add --allow-changed-inputs",
                  input.name);
}

void expect_same_shape(const Standings& saved, const Standings& fresh) {
  const auto sides = [](const Pairing& pairing) { return std::pair(pairing.first, pairing.second); };
  if (saved.stats.size() != fresh.stats.size() || !std::ranges::equal(saved.pairings, fresh.pairings, {}, sides, sides))
    throw Error("damaged: its standings are not those of its engines");
}

void complete_pdn(AppendedOutput& pdn, const MatchState& state) {
  const std::string written = pdn.bytes_at(state.pdn_offset, state.pdn_tail.size());
  if (pdn.size() < state.pdn_offset || !state.pdn_tail.starts_with(written))
    throw Error("{}: it no longer holds the games that this match wrote to it", pdn.path().string());
  pdn.append_bytes(state.pdn_tail.substr(written.size()));
}

}  // namespace

MatchRecorder::MatchRecorder(const MatchSettings& settings)
    : settings_(settings),
      state_of_match_{.fingerprint = fingerprint_of(settings, &EngineConfig::description),
                      .place = place_of(settings),
                      .command = settings.command,
                      .paths = paths_of(settings.files),
                      .inputs = settings.inputs,
                      .keeps_books = settings.keeps_books},
      guard_(settings.files.guard),
      pdn_(guard_.appending("--pdn", settings.files.pdn, pdn_to_append_to())),
      json_(guard_.replacing("--json", settings.files.json,
                             FileKind::beginning_with("the result of a match", "{\n  \"finished\":"))),
      state_(guard_.replacing("--state", settings.files.state, FileKind::sealed(kMatchStateFormat))),
      log_(guard_, settings.files.log) {
  // A name that the file's encoding cannot take is found before the first game.
  if (pdn_) (void)pdn_.encode(settings.event + join(state_of_match_.place.names, " "));
}

Standings MatchRecorder::open() {
  if (const std::optional<MatchState> state = find_state(state_.path())) {
    if (settings_.resume) return resume(*state);
    if (!state->finished && state->standings.games() > 0)
      throw Error("{} holds an unfinished match of {} games: go on with --resume, or remove that file",
                  state_.path().string(), state->standings.games());
  }
  if (settings_.resume && pdn_.size() > 0)
    throw Error("cannot resume the games in {}: {} is missing", pdn_.path().string(), state_.path().string());
  return initial_standings(settings_);
}

Standings MatchRecorder::resume(const MatchState& state) {
  naming_file(state_.path(), [&] {
    expect_same_match(state, state_of_match_.fingerprint, state_of_match_.place);
    if (!settings_.allows_changed_inputs) expect_same_inputs(state.inputs, settings_.inputs);
    expect_same_shape(state.standings, initial_standings(settings_));
  });
  // A file that an engine has made since then, such as its log, is no input.
  if (!state.inputs.empty() && !settings_.allows_changed_inputs) state_of_match_.inputs = state.inputs;
  if (pdn_ && !pdn_.is_stream()) complete_pdn(pdn_, state);
  return state.standings;
}

void MatchRecorder::add(const ScheduledGame& scheduled, const GameRecord& game) {
  if (pdn_) unsaved_pdn_ += game_pdn(settings_, scheduled, game);
}

void MatchRecorder::save(const Standings& standings, Save which) {
  const auto is_due = [which](const ReplacedOutput& output) {
    return output && (which == Save::last || !output.is_stream());
  };
  MatchState& state = state_of_match_;
  state.standings = standings;
  state.finished = is_finished(standings, settings_);
  state.pdn_offset = pdn_.size();
  state.pdn_tail = unsaved_pdn_.empty() ? "" : bytes_to_append(pdn_, std::exchange(unsaved_pdn_, ""));
  if (is_due(state_)) state_.replace(naming_file(state_.path(), [&] { return state_bytes(state); }));
  pdn_.append_bytes(state.pdn_tail);
  if (is_due(json_)) json_.replace(summary_json(standings, settings_));
}

}  // namespace damier::arena
