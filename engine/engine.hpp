#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/network/wdl.hpp"
#include "engine/options.hpp"
#include "engine/proof/solution.hpp"
#include "engine/rules/game.hpp"
#include "engine/search/limits.hpp"

namespace damier {

class TimeManager;
struct EngineParts;

inline constexpr std::string_view kEngineName = "Damier " DAMIER_VERSION;
inline constexpr std::string_view kEngineAuthor = "the Damier authors";

// All that a protocol needs of the engine. It prints nothing, and serves one thread at a time: a search runs on the
// caller's, and is steered through its Observer. A call that throws an Error has changed nothing.
class Engine {
 public:
  explicit Engine(const Options& options = {});
  Engine(Engine&&) noexcept;
  ~Engine();

  [[nodiscard]] const Options& options() const { return options_; }
  void set_option(std::string_view name, std::string_view value);

  // Allocates the transposition table, if it has not done so yet. A new game and a search do so too.
  void prepare();

  // Forgets what earlier searches learned, and sets up the start position.
  void new_game();
  [[nodiscard]] const Game& game() const { return game_; }
  void set_game(Game game) { game_ = std::move(game); }

  // Gives a legal move whenever there is one, and reports its score, however soon it is stopped. It may return before
  // it is told to stop, even without limits or while pondering, when there is nothing more to find.
  [[nodiscard]] SearchResult search(const Limits& limits, const Observer& observer = {});

  // Proves the result of the game's position by the rules and the tables, or says that it has no proof. Of the limits
  // it heeds the time and the nodes, and it returns once nothing is left open. `wants_stop` is asked several times a
  // millisecond, and once true it must stay so. What earlier searches learned is forgotten.
  [[nodiscard]] Solution solve(const Limits& limits, const std::function<bool()>& wants_stop = {});

  // The thousandths of the transposition table that the latest search has filled. An Observer may ask.
  [[nodiscard]] int hashfull() const;

  // How the game ends with best play, if it is over or the endgame tables know.
  [[nodiscard]] std::optional<Result> known_result() const;

  // The network's output for the side to move, in [-1, 1].
  [[nodiscard]] double evaluate(const Position& position) const;
  // What the scores of this network mean in chances of a win, a draw and a loss.
  [[nodiscard]] const WdlModel& wdl() const;

  // What it has found wrong since the last call, and plays on without: endgame tables that are missing or damaged,
  // and memory that was there when Hash was set but is no longer.
  [[nodiscard]] std::vector<std::string> take_faults();

 private:
  [[nodiscard]] SearchResult run_search(const Limits& limits, const Observer& observer);
  [[nodiscard]] SearchResult search_at_full_strength(const MoveList& candidates, const Limits& limits,
                                                     TimeManager& time, const Observer& observer);

  Options options_;
  Game game_;
  std::unique_ptr<EngineParts> parts_;
};

inline constexpr int kMaxPerftDepth = 24;  // The count of the start position would soon overflow.

// perft() in pieces so small that a stop is heard at once. It calls `check` between them, which may throw to stop it.
[[nodiscard]] std::uint64_t stoppable_perft(const Position& position, int depth, const std::function<void()>& check);

inline constexpr int kBenchDepth = 11;

// Searches a fixed set of positions, and ends with the line "<nodes> nodes <n> nps". With the default options the
// count is the search's signature: a change that keeps it has not changed the search.
void run_bench(const Options& options, int depth, std::ostream& out);

}  // namespace damier
