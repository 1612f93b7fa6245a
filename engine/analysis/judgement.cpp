#include "engine/analysis/judgement.hpp"

#include <algorithm>
#include <cmath>

namespace damier::analysis {
namespace {

// From -1, lost, to 1, won.
double prospects(Score score) { return std::tanh(score / 200.0); }

Limits share_of(Limits limits, double share) {
  if (limits.move_time) *limits.move_time *= share;
  if (limits.nodes) limits.nodes = 1 + static_cast<std::uint64_t>(static_cast<double>(*limits.nodes) * share);
  return limits;
}

// The lines of the last depth that was reported.
std::vector<SearchInfo> best_lines(Engine& engine, const Limits& limits, const std::function<bool()>& wants_stop) {
  std::vector<SearchInfo> lines;
  const auto collect = [&](const SearchInfo& report) {
    if (report.rank == 1) lines.clear();
    lines.push_back(report);
  };
  const SearchResult verdict = engine.search(limits, {.on_info = collect, .wants_stop = wants_stop});
  if (lines.empty()) lines.push_back({.depth = 1, .score = verdict.score, .line = {*verdict.best}});
  return lines;
}

// On a loaded machine the time can be gone before the first depth is done, and a move must still have a score.
std::vector<SearchInfo> scored_lines(Engine& engine, const Limits& limits, const std::function<bool()>& wants_stop) {
  std::vector<SearchInfo> lines = best_lines(engine, limits, wants_stop);
  return lines.front().nodes > 0 ? lines
                                 : best_lines(engine, {.depth = 1, .searchmoves = limits.searchmoves}, wants_stop);
}

}  // namespace

std::vector<Turn> turns_of(const pdn::Record& record) {
  std::vector<Turn> turns;
  Game game(record.start);
  for (const pdn::Ply& ply : record.line.plies) {
    // People play on past a draw that nobody claimed, and every move would then score as one.
    if (ply.setup || game.king_steps() == 0 || game.ending()) game = Game(ply.setup.value_or(game.position()));
    turns.push_back({game, ply.move});
    game.play(ply.move);
  }
  return turns;
}

Grade grade_of(Score best, Score played) {
  const double fall = prospects(best) - prospects(played);
  return fall >= 0.35 ? Grade::blunder : fall >= 0.2 ? Grade::mistake : fall >= 0.1 ? Grade::inaccuracy : Grade::sound;
}

Judgement judge(Engine& engine, const Turn& turn, const Limits& limits, const std::function<bool()>& wants_stop) {
  constexpr double kShareForAllMoves = 0.6;
  const MoveList moves = legal_moves(turn.game.position());
  engine.new_game();
  engine.set_game(turn.game);

  // Naming the moves keeps the engine from answering at once when there is only one.
  Limits for_all = share_of(limits, kShareForAllMoves);
  for_all.searchmoves.assign(moves.begin(), moves.end());
  std::vector<SearchInfo> lines = scored_lines(engine, for_all, wants_stop);

  const auto is_played = [&](const SearchInfo& report) { return report.line.front().same_effect(turn.played); };
  Score score = kDraw;
  if (const auto found = std::ranges::find_if(lines, is_played); found != lines.end()) {
    score = found->score;
  } else {
    // To the same depth, so that the scores can be compared.
    Limits for_played = share_of(limits, 1 - kShareForAllMoves);
    for_played.depth = lines.front().depth;
    for_played.searchmoves = {turn.played};
    score = scored_lines(engine, for_played, wants_stop).front().score;
  }
  std::erase_if(lines, [&](const SearchInfo& report) { return report.score <= score; });
  return {turn.game.position().side, moves.size() > 1, score, std::move(lines)};
}

}  // namespace damier::analysis
