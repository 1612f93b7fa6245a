#include "training/arena/archive.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "training/arena/game_pdn.hpp"
#include "training/arena/state_file.hpp"
#include "training/arena/summary_json.hpp"
#include "training/arena/time_control.hpp"

namespace damier::arena {
namespace {

// 0 for what is missing, or is no plain file.
std::uint64_t bytes_in(const Path& path) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  return error ? 0 : bytes;
}

std::string bytes_at(const Path& path, std::uint64_t offset, std::size_t most) {
  std::string bytes(most, '\0');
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

std::string fingerprint_of(const std::vector<Game>& openings) {
  std::uint64_t hash = 0;
  for (const Game& opening : openings) hash = scramble(hash + opening.position().hash());
  return fmt::format("{} openings, whose order has the checksum {}", openings.size(), hash % 1'000'000'000);
}

std::vector<std::string> terms_of(const MatchSettings& settings) {
  std::vector<std::string> terms{
      fmt::format("{}{}", settings.entrants.size(), settings.gauntlet ? " engines, gauntlet" : " engines")};
  for (const Entrant& entrant : settings.entrants)
    terms.push_back(fmt::format("name={} {} {}", entrant.name, entrant.description, limit_text(entrant.limits)));
  terms.push_back(fingerprint_of(settings.openings));
  terms.emplace_back(settings.files.pdn.empty() ? "no --pdn" : "a --pdn");
  for (const Adjudicator& adjudicator : settings.rulebook.adjudicators)
    terms.push_back("adjudication when " + adjudicator.reason);
  return terms;
}

void expect_same_terms(const std::vector<std::string>& saved, const std::vector<std::string>& given) {
  const auto [was, is] = std::ranges::mismatch(saved, given);
  if (was == saved.end() && is == given.end()) return;
  throw Error("it is another match's\n  that had: {}\n  this has: {}", was == saved.end() ? "nothing more" : *was,
              is == given.end() ? "nothing more" : *is);
}

void expect_same_shape(const Standings& saved, const Standings& fresh) {
  const auto sides = [](const Pairing& pairing) { return std::pair(pairing.first, pairing.second); };
  if (saved.conduct.size() != fresh.conduct.size() ||
      !std::ranges::equal(saved.pairings, fresh.pairings, {}, sides, sides))
    throw Error("damaged: its standings are not those of its engines");
}

void complete_pdn(const Path& pdn, const MatchState& state) {
  const std::string written = bytes_at(pdn, state.pdn_offset, state.pdn_tail.size());
  if (bytes_in(pdn) < state.pdn_offset || !state.pdn_tail.starts_with(written))
    throw Error("{}: it no longer holds the games that this match wrote to it", pdn.string());
  append_to_file(pdn, state.pdn_tail.substr(written.size()));
}

}  // namespace

bool is_stream(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored) || path.parent_path() == "/dev";
}

Archive::Archive(const MatchSettings& settings) : settings_(settings), terms_(terms_of(settings)) {}

Standings Archive::open() {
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
  return standings_before_play(settings_);
}

Standings Archive::resume() const {
  const MatchFiles& files = settings_.files;
  const MatchState state = load_state(files.state);
  naming_file(files.state, [&] {
    expect_same_terms(state.terms, terms_);
    expect_same_shape(state.standings, standings_before_play(settings_));
  });
  if (!files.pdn.empty() && !is_stream(files.pdn)) complete_pdn(files.pdn, state);
  return state.standings;
}

void Archive::add(const Fixture& fixture, const RefereedGame& game) {
  if (!settings_.files.pdn.empty()) unsaved_pdn_ += game_pdn(settings_, fixture, game);
  is_behind_ = true;
}

void Archive::save(const Standings& standings) {
  const MatchFiles& files = settings_.files;
  if (!files.state.empty())
    save_state(files.state, {terms_, standings, is_settled(standings, settings_), bytes_in(files.pdn), unsaved_pdn_});
  if (!files.pdn.empty()) append_to_file(files.pdn, unsaved_pdn_);
  if (!files.json.empty() && !is_stream(files.json)) replace_file(files.json, summary_json(standings, settings_));
  unsaved_pdn_.clear();
  is_behind_ = false;
}

void Archive::close(const Standings& standings) {
  save(standings);
  if (is_stream(settings_.files.json)) append_to_file(settings_.files.json, summary_json(standings, settings_));
}

}  // namespace damier::arena
