#include "training/selfplay/searched_game.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/endgames/table_play.hpp"

namespace damier {
namespace {

constexpr int kPiecesToAdjudicate = 4;
constexpr int kKingStepsInKnownDraw = 6;

constexpr std::size_t kScoresForWin = 4, kScoresForDraw = 6;
constexpr Score kClearLead = 130, kLevel = 6;
constexpr int kPiecesOnEmptiedBoard = 12;

std::optional<Result> known_result(const EndgameTables& tables, const Game& game, GameLength length) {
  const Position& position = game.position();
  if (length == GameLength::cut_short || position.occupied().count() <= kPiecesToAdjudicate)
    if (const std::optional<Result> result = result_by_tables(tables, game)) return result;
  const int king_steps = game.king_steps();
  if (king_steps == kKingStepsInKnownDraw && tables.outcome(position) == Outcome::draw) return Result::draw;
  if (king_steps < kKingStepsToDraw / 2) return std::nullopt;
  return result_by_tables(tables, game).value_or(Result::draw);
}

}  // namespace

std::optional<Result> agreed_result(std::span<const Thought> thoughts) {
  const auto all_of_last = [&](std::size_t count, auto test) {
    return thoughts.size() >= count && std::ranges::all_of(thoughts.last(count), test);
  };
  for (const Colour colour : {Colour::black, Colour::white}) {
    const auto shows_lead = [&](const Thought& thought) {
      return (thought.position.side == colour ? thought.score : -thought.score) >= kClearLead;
    };
    if (all_of_last(kScoresForWin, shows_lead)) return win_for(colour);
  }
  const auto is_level = [](const Thought& thought) {
    return std::abs(thought.score) <= kLevel && thought.position.occupied().count() <= kPiecesOnEmptiedBoard;
  };
  return all_of_last(kScoresForDraw, is_level) ? std::optional(Result::draw) : std::nullopt;
}

SearchedGame play_searched_game(Game opening, Searcher& black, Searcher& white, const EndgameTables& tables,
                                GameLength length) {
  std::vector<Thought> thoughts;
  const Chooser choose = [&](const Game& game) {
    const Verdict verdict = (game.position().side == Colour::black ? black : white).search(game);
    thoughts.push_back({game.position(), game.king_steps(), verdict.score});
    return *verdict.best;
  };
  const auto adjudicate = [&](const Game& game) {
    const std::optional<Result> known = known_result(tables, game, length);
    return known || length == GameLength::played_out ? known : agreed_result(thoughts);
  };
  PlayedGame played = play_game(std::move(opening), choose, choose, {.adjudicate = adjudicate});
  return {std::move(played), std::move(thoughts)};
}

}  // namespace damier
