#pragma once

#include <atomic>
#include <optional>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/rules/score.hpp"

namespace damier {

// A win by the tables that is that many plies off; likewise a loss.
[[nodiscard]] constexpr Score table_score(Outcome outcome, int plies) { return sign(outcome) * (kTableWin - plies); }

// One thread's use of the endgame tables within the tree.
class TableProbe {
 public:
  // With null it never answers.
  void begin(const EndgameTables* tables) {
    tables_ = tables;
    hits_ = 0;
  }

  // The exact outcome. Every way into the tables is a capture or a man's move, so it is enough to
  // ask just after one, when the 80 plies are whole and no earlier position can return.
  [[nodiscard]] std::optional<Score> score(const Position& position, int king_steps, int ply) {
    const std::optional<Outcome> outcome = tables_ && king_steps == 0 ? tables_->outcome(position) : std::nullopt;
    if (!outcome) return std::nullopt;
    hits_.store(hits() + 1, std::memory_order_relaxed);
    return table_score(*outcome, ply);
  }

  // Any thread may ask.
  [[nodiscard]] std::uint64_t hits() const { return hits_.load(std::memory_order_relaxed); }

 private:
  const EndgameTables* tables_ = nullptr;
  std::atomic<std::uint64_t> hits_ = 0;
};

}  // namespace damier
