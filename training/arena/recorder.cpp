#include "training/arena/recorder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "engine/storage/bytes.hpp"
#include "engine/support/random.hpp"
#include "training/arena/engines/player.hpp"

namespace damier::arena {
namespace {

// 0 for what is missing, or is no plain file.
std::uint64_t bytes_in(const Path& path) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  return error ? 0 : bytes;
}

std::string bytes_at(const Path& path, std::uint64_t offset, std::size_t max) {
  std::string bytes(max, '\0');
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
  bytes.resize(file.gcount());
  return bytes;
}

// Any other failure is left to the first write, which names its cause.
Descriptor lock_on(const Path& pdn) {
  Descriptor file(open(pdn.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Error("{}: another match is writing to it", pdn.string());
  return file;
}

std::vector<std::string> fingerprint_of(const MatchSettings& settings) {
  std::vector<std::string> fingerprint{
      fmt::format("{}{}", settings.engines.size(), settings.gauntlet ? " engines, gauntlet" : " engines")};
  for (const EngineConfig& engine : settings.engines)
    fingerprint.push_back(fmt::format("name={} {} {}", engine.name, engine.description, limit_text(engine.limits)));
  std::uint64_t hash = 0;
  for (const Game& opening : settings.openings) hash = scramble(hash + opening.position().hash());
  fingerprint.push_back(
      fmt::format("{} openings, whose order has the checksum {}", settings.openings.size(), hash % 1'000'000'000));
  fingerprint.emplace_back(settings.files.pdn.empty() ? "no --pdn" : "a --pdn");
  for (const Adjudicator& adjudicator : settings.referee.adjudicators)
    fingerprint.push_back("adjudication when " + adjudicator.reason);
  return fingerprint;
}

void expect_same_match(const std::vector<std::string>& saved, const std::vector<std::string>& given) {
  const auto [was, is] = std::ranges::mismatch(saved, given);
  if (was == saved.end() && is == given.end()) return;
  throw Error("it is another match's\n  that had: {}\n  this has: {}", was == saved.end() ? "nothing more" : *was,
              is == given.end() ? "nothing more" : *is);
}

void expect_same_shape(const Standings& saved, const Standings& fresh) {
  const auto sides = [](const Pairing& pairing) { return std::pair(pairing.first, pairing.second); };
  if (saved.stats.size() != fresh.stats.size() || !std::ranges::equal(saved.pairings, fresh.pairings, {}, sides, sides))
    throw Error("damaged: its standings are not those of its engines");
}

void complete_pdn(const Path& pdn, const MatchState& state) {
  const std::string written = bytes_at(pdn, state.pdn_offset, state.pdn_tail.size());
  if (bytes_in(pdn) < state.pdn_offset || !state.pdn_tail.starts_with(written))
    throw Error("{}: it no longer holds the games that this match wrote to it", pdn.string());
  append_to_file(pdn, state.pdn_tail.substr(written.size()));
}

}  // namespace

void save_state(const Path& path, const MatchState& state) {
  ByteWriter writer;
  writer.write(state);
  replace_file(path, naming_file(path, [&] { return seal(kMatchStateFormat, writer.bytes()); }));
}

MatchState load_state(const Path& path) {
  const Unsealed file = read_sealed(kMatchStateFormat, path);
  return naming_file(path, [&] {
    ByteReader reader(file.contents);
    auto state = reader.read<MatchState>();
    for (const Pairing& pairing : state.standings.pairings)
      if (pairing.last > GameScore::win) throw Error("damaged: a result is out of range");
    reader.expect_end();
    return state;
  });
}

bool is_stream(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored) || path.parent_path() == "/dev";
}

MatchRecorder::MatchRecorder(const MatchSettings& settings)
    : settings_(settings), fingerprint_(fingerprint_of(settings)) {}

Standings MatchRecorder::open() {
  const MatchFiles& files = settings_.files;
  if (!files.pdn.empty() && !is_stream(files.pdn)) pdn_lock_ = lock_on(files.pdn);
  std::error_code ignored;
  if (std::filesystem::exists(files.state, ignored)) {
    if (settings_.resume) return resume();
    if (const MatchState state = load_state(files.state); !state.finished && state.standings.games() > 0)
      throw Error("{} holds an unfinished match of {} games: go on with --resume, or remove that file",
                  files.state.string(), state.standings.games());
  }
  if (const std::uint64_t bytes = bytes_in(files.pdn); bytes > 0) {
    if (settings_.resume)
      throw Error("cannot resume the games in {}: {} is missing", files.pdn.string(), files.state.string());
    if (bytes_at(files.pdn, bytes - 1, 1) != "\n") unsaved_pdn_ = "\n\n";
  }
  return initial_standings(settings_);
}

Standings MatchRecorder::resume() const {
  const MatchFiles& files = settings_.files;
  const MatchState state = load_state(files.state);
  naming_file(files.state, [&] {
    expect_same_match(state.fingerprint, fingerprint_);
    expect_same_shape(state.standings, initial_standings(settings_));
  });
  if (!files.pdn.empty() && !is_stream(files.pdn)) complete_pdn(files.pdn, state);
  return state.standings;
}

void MatchRecorder::add(const ScheduledGame& scheduled, const GameRecord& game) {
  if (!settings_.files.pdn.empty()) unsaved_pdn_ += game_pdn(settings_, scheduled, game);
  has_unsaved_games_ = true;
}

void MatchRecorder::save(const Standings& standings) {
  const MatchFiles& files = settings_.files;
  if (!files.state.empty())
    save_state(files.state,
               {fingerprint_, standings, is_finished(standings, settings_), bytes_in(files.pdn), unsaved_pdn_});
  if (!files.pdn.empty()) append_to_file(files.pdn, unsaved_pdn_);
  if (!files.json.empty() && !is_stream(files.json)) replace_file(files.json, summary_json(standings, settings_));
  unsaved_pdn_.clear();
  has_unsaved_games_ = false;
}

void MatchRecorder::close(const Standings& standings) {
  save(standings);
  if (is_stream(settings_.files.json)) append_to_file(settings_.files.json, summary_json(standings, settings_));
}

}  // namespace damier::arena
