#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/rules/move.hpp"
#include "engine/rules/score.hpp"
#include "engine/support/system.hpp"

// What a search is asked, and what it answers.
namespace damier {

// The mover's clock. The increment comes after the move.
struct Clock {
  Milliseconds remaining{};
  Milliseconds increment{};
  std::optional<int> moves_to_go;
};

// The first limit to be reached ends the search. With none it runs until it is stopped.
struct Limits {
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;
  std::optional<Milliseconds> move_time;     // Never exceeded.
  std::optional<Milliseconds> average_time;  // For each move on average, and at most twice that.
  std::optional<Clock> clock;
  std::vector<Move> searchmoves;            // Empty for all.
  std::optional<std::uint64_t> soft_nodes;  // No new depth is begun after these.
  std::optional<int> mate;  // Ends at a win within so many moves, or once it is shown that there is none.

  // A soft limit needs a hard one behind it. The depth that first proves a win can take many times the nodes of the
  // one before.
  [[nodiscard]] static Limits soft(std::uint64_t soft_limit) {
    return {.nodes = 8 * soft_limit + 100, .soft_nodes = soft_limit};
  }

  [[nodiscard]] bool is_timed() const { return move_time || average_time || clock; }
  [[nodiscard]] bool any() const { return depth || nodes || soft_nodes || mate || is_timed(); }
};

// One principal variation (PV), as a depth is completed.
struct SearchInfo {
  int depth = 0;
  int seldepth = 0;
  int rank = 1;  // Among the MultiPV lines.
  Score score = kDraw;
  std::vector<Move> line;
  std::uint64_t nodes = 0;
  std::uint64_t tb_hits = 0;
  Milliseconds elapsed{};
  bool is_from_book = false;
  bool is_from_tables = false;  // So a score of 0 is a draw for certain.

  [[nodiscard]] std::uint64_t nodes_per_second() const {
    return elapsed.count() > 0 ? static_cast<std::uint64_t>(static_cast<double>(nodes) / Seconds(elapsed).count()) : 0;
  }
};

// How a search and its caller keep in touch. All are optional, and called on the thread that asked for the search;
// the two questions several times a millisecond.
struct Observer {
  std::function<void(const SearchInfo&)> on_info;
  std::function<bool()> wants_stop;
  std::function<bool()> is_pondering;  // While it is, no time is counted.
};

struct SearchResult {
  std::optional<Move> best;   // Empty only without a legal move.
  std::optional<Move> reply;  // The one expected.
  Score score = kDraw;
  std::uint64_t nodes = 0;
  std::optional<double> paper_value;  // From the paper's search, in [-1, 1].
  // The last report, best first, so its first line is the one that is played. Engine::search gives it whenever there is
  // a legal move; the searches below it leave it empty, which saves self-play the work.
  std::vector<SearchInfo> lines;

  // From a principal variation of at least one move.
  [[nodiscard]] static SearchResult of(const std::vector<Move>& pv, Score pv_score, std::uint64_t searched) {
    return {pv.front(), pv.size() > 1 ? std::optional(pv[1]) : std::nullopt, pv_score, searched};
  }
};

// Returns search(observer), with the lines of its last report.
template <typename Search>
[[nodiscard]] SearchResult with_lines(const Observer& observer, Search search) {
  std::vector<SearchInfo> lines;
  Observer keeping = observer;
  keeping.on_info = [&](const SearchInfo& info) {
    lines.resize(info.rank);
    lines.back() = info;
    if (observer.on_info) observer.on_info(info);
  };
  SearchResult result = search(keeping);
  result.lines = std::move(lines);
  return result;
}

}  // namespace damier
