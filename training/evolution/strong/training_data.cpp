#include "training/evolution/strong/training_sample.hpp"

#include <cmath>

#include "engine/storage/bytes.hpp"
#include "training/evolution/strong/strong.hpp"
#include "training/games/openings.hpp"
#include "training/games/self_play.hpp"

namespace damier {

float expectation_of(Score score) { return std::tanh(kSharpness * static_cast<float>(score) / 100); }

float TrainingSample::label(const LabelMix& mix) const {
  const double searched = expectation_of(score);
  if (is_decisive(score)) return static_cast<float>(searched);
  const double before_result = std::lerp(searched, td_target / 127.0, mix.td_target);
  return static_cast<float>(std::lerp(before_result, static_cast<double>(result), mix.result));
}

namespace {

// The share of a TD target that comes from beyond the next search.
constexpr double kTdLambda = 0.85;
// Kings that shuffle would fill the samples with one position, so after this many steps only every third move counts.
constexpr int kFreshKingSteps = 8;

struct GameWithSamples {
  PlayedGame played;
  std::vector<TrainingSample> samples;

  static auto stored(auto& it) { return std::tie(it.played, it.samples); }
};

bool is_worth_learning(const ScoredPosition& scored) {
  const bool is_fresh = scored.king_steps < kFreshKingSteps || scored.king_steps / 2 % 3 == 0;
  return is_fresh && !must_capture(scored.position);
}

std::vector<TrainingSample> samples_of(std::span<const ScoredPosition> scores, Result result) {
  const int black_result = result == Result::draw ? 0 : result == Result::black_wins ? 1 : -1;
  double black_target = black_result;
  std::vector<TrainingSample> samples;
  for (std::size_t left = scores.size(); left > 0; --left) {
    const ScoredPosition& scored = scores[left - 1];
    const int sign = scored.position.side == Colour::black ? 1 : -1;
    if (const Position view = scored.position.seen_by_mover(); is_worth_learning(scored)) {
      samples.push_back({view.own, view.other, view.kings, static_cast<std::int16_t>(scored.score),
                         static_cast<std::int8_t>(std::lround(127 * sign * black_target)),
                         static_cast<std::int8_t>(sign * black_result)});
    }
    const double expected = sign * double{expectation_of(scored.score)};
    black_target = is_decisive(scored.score) ? expected : std::lerp(expected, black_target, kTdLambda);
  }
  return samples;
}

}  // namespace

Tournament play_strong_tournament(std::span<const PackedNetwork> field, const StrongSettings& settings,
                                  const EndgameTables& tables, const Random& random, const WorkerPool& pool,
                                  std::vector<TrainingSample>& samples) {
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
    return GameWithSamples{game.played, samples_of(game.scores, game.played.result)};
  };
  for (GameWithSamples& game : pool(tournament.pairings.size(), play)) {
    samples.insert(samples.end(), game.samples.begin(), game.samples.end());
    tournament.games.push_back(std::move(game.played));
  }
  return tournament;
}

}  // namespace damier
