#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "training/arena/match.hpp"
#include "training/games/elo.hpp"
#include "training/games/seen_games.hpp"

// All that a match keeps of its games.
namespace damier::arena {

inline constexpr std::size_t kMaxForfeitsListed = 100;

// One game of the schedule. Games 2n and 2n + 1 of a pairing are opening n, first with the first engine as Black.
struct ScheduledGame {
  std::size_t pairing = 0;
  std::int64_t number = 0;
  std::array<std::size_t, 2> engines{};  // Black's and White's.

  [[nodiscard]] std::size_t engine(Colour colour) const { return engines[index(colour)]; }
};

// The pairs of games that only repeated earlier ones, and so are left out.
struct Repeats {
  SeenGames seen;
  std::int64_t pairs = 0, pairs_in_a_row = 0;

  static auto stored(auto& it) { return std::tie(it.seen, it.pairs, it.pairs_in_a_row); }
  bool operator==(const Repeats&) const = default;
};

struct Pairing {
  std::size_t first = 0, second = 0;
  Tally tally;                       // The first one's.
  GameScore last = GameScore::draw;  // Its last game, which may be waiting for its partner.
  Repeats repeats;                   // The state file has them further on.

  [[nodiscard]] std::int64_t next_game() const { return tally.games() + 2 * repeats.pairs; }

  static auto stored(auto& it) { return std::tie(it.first, it.second, it.tally, it.last); }
  bool operator==(const Pairing&) const = default;
};

using TerminationCounts = std::array<std::int64_t, kTerminationNames.size()>;

// What one engine did in all its games.
struct EngineStats {
  std::string own_name;
  std::int64_t moves = 0;
  std::int64_t overruns = 0;  // Of the time for a move.
  double seconds = 0, longest_seconds = 0;
  std::uint64_t nodes = 0;
  std::int64_t depths = 0, moves_with_depth = 0;
  TerminationCounts forfeits{};

  [[nodiscard]] double mean_milliseconds() const {
    return moves == 0 ? 0 : 1000 * seconds / static_cast<double>(moves);
  }
  [[nodiscard]] double nodes_per_second() const { return seconds > 0 ? static_cast<double>(nodes) / seconds : 0; }
  [[nodiscard]] double mean_depth() const {
    return moves_with_depth == 0 ? 0 : static_cast<double>(depths) / static_cast<double>(moves_with_depth);
  }

  static auto stored(auto& it) {
    return std::tie(it.own_name, it.moves, it.overruns, it.seconds, it.longest_seconds, it.nodes, it.depths,
                    it.moves_with_depth, it.forfeits);
  }
  bool operator==(const EngineStats&) const = default;
};

struct Forfeit {
  std::int64_t round = 0;
  std::string engine, opponent, reason;

  static auto stored(auto& it) { return std::tie(it.round, it.engine, it.opponent, it.reason); }
  bool operator==(const Forfeit&) const = default;
};

struct Standings {
  std::vector<Pairing> pairings;
  std::vector<EngineStats> stats;  // Of each engine.
  TerminationCounts terminations{};
  std::vector<Forfeit> first_forfeits;
  double seconds = 0;  // Of the first run and all resumed ones.

  [[nodiscard]] std::int64_t games() const;
  [[nodiscard]] Tally tally_of(std::size_t engine) const { return total_of(engine, pairings); }

  static auto stored(auto& it) {
    return std::tie(it.pairings, it.stats, it.terminations, it.first_forfeits, it.seconds);
  }
  bool operator==(const Standings&) const = default;
};

[[nodiscard]] Standings initial_standings(const MatchSettings& settings);

// A pairing's games must be added in their order. Returns the forfeit, if the game ended in one.
std::optional<Forfeit> add_game(Standings& standings, const MatchSettings& settings, const ScheduledGame& scheduled,
                                const GameRecord& game);

// Whether it has all its games, the SPRT has decided, or no opening gives new games any more.
[[nodiscard]] bool is_finished(const Pairing& pairing, const MatchSettings& settings);
[[nodiscard]] bool is_finished(const Standings& standings, const MatchSettings& settings);

// From 0 to 1. An SPRT is as far along as its ratio is towards a bound.
[[nodiscard]] double progress_of(const Standings& standings, const MatchSettings& settings);

// One line, for the progress bar.
[[nodiscard]] std::string live_score(const Standings& standings, const MatchSettings& settings);

// Each pairing's score and Elo, a table of the engines, and how the games ended.
[[nodiscard]] std::string summary_text(const Standings& standings, const MatchSettings& settings);

// The standings for scripts. An Elo that is infinite is null.
[[nodiscard]] std::string summary_json(const Standings& standings, const MatchSettings& settings);

// The game with its players, its end, and each move's score, depth and time.
[[nodiscard]] std::string game_pdn(const MatchSettings& settings, const ScheduledGame& scheduled,
                                   const GameRecord& game);

}  // namespace damier::arena
