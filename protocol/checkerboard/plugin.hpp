#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "engine/engine.hpp"
#include "engine/search/limits.hpp"
#include "engine/storage/files.hpp"
#include "protocol/checkerboard/api.hpp"

namespace damier::checkerboard {

// What a host asks of getmove.
struct MoveRequest {
  Position position;
  Limits limits;
  bool history_broken = false;
  std::function<void(std::string_view)> show_status;
  std::function<bool()> wants_move_now;
};

struct MoveAnswer {
  std::optional<Move> move;  // Empty only without a legal move.
  Claim claim = Claim::unknown;
};

// The engine as a host of the plug-in sees it. Commands may come from one thread while another searches.
class Plugin {
 public:
  // Sets the options that the file remembers. A fault in it is shown in the status line, and stops nothing.
  explicit Plugin(std::optional<Path> settings_file);

  [[nodiscard]] MoveAnswer find_move(const MoveRequest& request);

  // The reply, or nothing for an unknown command. Throws an Error to refuse a known one.
  [[nodiscard]] std::optional<std::string> command(std::string_view text);

 private:
  [[nodiscard]] std::optional<std::string> get(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> set(std::string_view name, std::string_view value);
  void set_default_book();
  [[nodiscard]] std::string evaluation_of(const Position& position);
  [[nodiscard]] Game game_for(const MoveRequest& request);
  [[nodiscard]] const std::string& engine_fault();
  [[nodiscard]] std::string warning();
  [[nodiscard]] std::unique_lock<std::mutex> lock_idle_engine();

  const std::optional<Path> settings_file_;

  // To change these takes `engine_mutex_`, which a search holds throughout. Commands may read the options without it.
  std::mutex engine_mutex_;
  Engine engine_;  // Its game goes up to our last move, for hosts that send no history.
  std::map<std::string, std::string> settings_faults_;  // By the option's name in lower case.
  std::set<std::string_view> chosen_options_;           // By the file or by the host.
  std::string engine_fault_;                            // The latest since an option was set.

  std::mutex command_mutex_;
  std::optional<Game> history_;  // From the host, for the next search.
};

// The line that a host shows under the board, and may keep as a comment on the move:
// "11-15  value +12  depth 14/21  0.35 s  4100 kN/s  pv 11-15 23-19". With several lines of play, each one's first
// move and value take the place of the pv. A move from the book is "11-15  value +12  book".
[[nodiscard]] std::string status_text(std::span<const SearchInfo> lines);

// "+12" in hundredths of a man, "win in 3" in moves, or "table loss".
[[nodiscard]] std::string value_text(Score score);

}  // namespace damier::checkerboard
