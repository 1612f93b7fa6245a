#include "training/games/searched_game.hpp"

#include <algorithm>
#include <cstdlib>

namespace damier {
namespace {

constexpr std::size_t kScoresForWin = 4, kScoresForDraw = 6;
constexpr Score kClearLead = 130, kLevel = 6;
constexpr int kPiecesOnEmptiedBoard = 12;

}  // namespace

std::optional<Result> agreed_result(std::span<const ScoredPosition> thoughts) {
  const auto all_of_last = [&](std::size_t count, auto test) {
    if (thoughts.size() < count) return false;
    // A player whose moves were all forced has not been asked.
    const auto is_the_others = [&](const ScoredPosition& thought) {
      return thought.position.side != thoughts.back().position.side;
    };
    return std::ranges::all_of(thoughts.last(count), test) && std::ranges::any_of(thoughts.last(count), is_the_others);
  };
  for (const Colour colour : {Colour::black, Colour::white}) {
    const auto shows_lead = [&](const ScoredPosition& thought) {
      return (thought.position.side == colour ? thought.score : -thought.score) >= kClearLead;
    };
    if (all_of_last(kScoresForWin, shows_lead)) return win_for(colour);
  }
  const auto is_level = [](const ScoredPosition& thought) {
    return std::abs(thought.score) <= kLevel && thought.position.occupied().count() <= kPiecesOnEmptiedBoard;
  };
  return all_of_last(kScoresForDraw, is_level) ? std::optional(Result::draw) : std::nullopt;
}

SearchedGame play_searched_game(Game opening, Searcher& black, Searcher& white, const EndgameTables& tables,
                                GameLength length) {
  std::vector<ScoredPosition> thoughts;
  const MoveChooser choose = [&](const Game& game) {
    const SearchResult verdict = (game.position().side == Colour::black ? black : white).search(game);
    thoughts.push_back({game.position(), game.king_steps(), verdict.score});
    return *verdict.best;
  };
  const GameRules brisk = adjudication_rules(tables);
  const GameRules brisker{.adjudicate = [&](const Game& game) -> std::optional<GameEnd> {
    if (const std::optional<GameEnd> known = end_by_tables(tables, game)) return known;
    if (const std::optional<Result> agreed = agreed_result(thoughts)) return GameEnd(*agreed, Termination::scores);
    return brisk.adjudicate(game);
  }};
  PlayedGame played = play_game(std::move(opening), choose, choose, length == GameLength::played_out ? brisk : brisker);
  return {std::move(played), std::move(thoughts)};
}

}  // namespace damier
