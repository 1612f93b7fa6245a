#include "training/evolution/strong/strong_games.hpp"

#include <cmath>

#include "training/games/plain_values.hpp"
#include "training/games/random_openings.hpp"
#include "training/games/searched_game.hpp"

namespace damier {
namespace {

// The share of an outlook that comes from beyond the next search.
constexpr double kFarSight = 0.85;
// Kings that shuffle would fill the lessons with one position, so after this many steps only every third move counts.
constexpr int kFreshKingSteps = 8;

struct TaughtGame {
  PlayedGame played;
  std::vector<TrainingSample> lessons;

  void write(ByteWriter& writer) const {
    played.write(writer);
    write_plain<TrainingSample>(writer, lessons);
  }
  static TaughtGame read(ByteReader& reader) { return {PlayedGame::read(reader), read_plain<TrainingSample>(reader)}; }
};

bool teaches(const ScoredPosition& thought) {
  const bool is_fresh = thought.king_steps < kFreshKingSteps || thought.king_steps / 2 % 3 == 0;
  return is_fresh && !must_capture(thought.position);
}

std::vector<TrainingSample> lessons_of(std::span<const ScoredPosition> thoughts, Result result) {
  const int black_result = result == Result::draw ? 0 : result == Result::black_wins ? 1 : -1;
  double black_outlook = black_result;
  std::vector<TrainingSample> lessons;
  for (std::size_t left = thoughts.size(); left > 0; --left) {
    const ScoredPosition& thought = thoughts[left - 1];
    const int sign = thought.position.side == Colour::black ? 1 : -1;
    if (const Position view = thought.position.seen_by_mover(); teaches(thought)) {
      lessons.push_back({view.own, view.other, view.kings, static_cast<std::int16_t>(thought.score),
                         static_cast<std::int8_t>(std::lround(127 * sign * black_outlook)),
                         static_cast<std::int8_t>(sign * black_result)});
    }
    const double expected = sign * double{expectation_of(thought.score)};
    black_outlook = is_decisive(thought.score) ? expected : std::lerp(expected, black_outlook, kFarSight);
  }
  return lessons;
}

}  // namespace

Tournament play_strong_tournament(std::span<const PackedNetwork> field, const StrongSettings& settings,
                                  const EndgameTables& tables, const Random& random, const WorkerPool& pool,
                                  std::vector<TrainingSample>& lessons) {
  Tournament tournament{field.size()};
  const auto players = static_cast<int>(field.size());
  const int opponents = (settings.games + 2 * players - 1) / (2 * players);
  // A lone player would only repeat a game with the colours exchanged.
  const std::size_t games_an_opening = players == 1 ? 1 : 2;
  for (const Pairing pairing : draw_pairings(field.size(), opponents, random.fork("pairings")))
    tournament.pairings.insert(tournament.pairings.end(), {pairing, {pairing.white, pairing.black}});

  const Random openings = random.fork("openings");
  const auto play = [&](std::size_t number) {
    const Pairing pairing = tournament.pairings[number];
    const Random opening = openings.fork(number / games_an_opening);
    const bool is_played_out = opening.fork("length").chance(settings.played_out);
    Searcher black(field[pairing.black], tables, settings.nodes);
    Searcher white(field[pairing.white], tables, settings.nodes);
    const SearchedGame game = play_searched_game(random_opening(opening), black, white, tables,
                                                 is_played_out ? GameLength::played_out : GameLength::cut_short);
    return TaughtGame{game.played, lessons_of(game.thoughts, game.played.result)};
  };
  for (TaughtGame& game : pool(tournament.pairings.size(), play)) {
    lessons.insert(lessons.end(), game.lessons.begin(), game.lessons.end());
    tournament.games.push_back(std::move(game.played));
  }
  return tournament;
}

}  // namespace damier
