#include "training/arena/adjudicators.hpp"

#include <cstdlib>

namespace damier::arena {
namespace {

// Whether each of the last answers has a score, and it passes the test as the side now to move sees it.
template <typename Test>
bool last_scores_all(std::span<const Answer> answers, int plies, Test test) {
  if (std::ssize(answers) < plies) return false;
  for (int back = 1; back <= plies; ++back) {
    const std::optional<Score> score = answers.end()[-back].score;
    if (!score || !test(back % 2 == 0 ? *score : -*score)) return false;
  }
  return true;
}

std::optional<Result> draw_if(bool drawn) { return drawn ? std::optional(Result::draw) : std::nullopt; }

}  // namespace

Adjudicator draw_by_length(int plies) {
  return {fmt::format("{} plies were played", plies),
          [plies](const Game& game, std::span<const Answer>) { return draw_if(std::ssize(game.moves()) >= plies); }};
}

Adjudicator draw_by_scores(int from_ply, int plies, Score most) {
  return {fmt::format("scores within {} for {} plies, at ply {} or later", most, plies, from_ply),
          [=](const Game& game, std::span<const Answer> answers) {
            return draw_if(std::ssize(game.moves()) >= from_ply &&
                           last_scores_all(answers, plies, [most](Score score) { return std::abs(score) <= most; }));
          }};
}

Adjudicator win_by_scores(int plies, Score least) {
  return {fmt::format("scores of {} or more for {} plies", least, plies),
          [=](const Game& game, std::span<const Answer> answers) -> std::optional<Result> {
            const Colour mover = game.position().side;
            if (last_scores_all(answers, plies, [least](Score score) { return score >= least; })) return win_for(mover);
            if (last_scores_all(answers, plies, [least](Score score) { return score <= -least; }))
              return win_for(opponent(mover));
            return std::nullopt;
          }};
}

}  // namespace damier::arena
