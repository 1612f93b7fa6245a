#include "training/games/samples.hpp"

#include <algorithm>
#include <cmath>

namespace damier {
namespace {

// The share of a TD target that comes from beyond the next search.
constexpr double kTdLambda = 0.85;
// Kings that shuffle would fill the samples with one position, so after this many steps only every third move counts.
constexpr int kFreshKingSteps = 8;

bool is_worth_learning(const ScoredPosition& scored) {
  const bool is_fresh = scored.king_steps < kFreshKingSteps || scored.king_steps / 2 % 3 == 0;
  return is_fresh && !must_capture(scored.position);
}

}  // namespace

// It is asked for every sample that is learned, so it has a table. Beyond that, a float rounds to 1.
float expectation_of(Score score) {
  static const auto table = [] {
    std::array<float, 640> values{};
    for (std::size_t lead = 0; lead < values.size(); ++lead)
      values[lead] = std::tanh(kSharpness * static_cast<float>(lead) / 100);
    return values;
  }();
  return std::copysign(table[std::min<std::size_t>(std::abs(score), table.size() - 1)], static_cast<float>(score));
}

float TrainingSample::label(const LabelMix& mix) const {
  const double searched = expectation_of(score);
  const double before_result = searched + mix.td_target * (td_target * (1 / 127.0) - searched);
  return static_cast<float>(is_decisive(score) ? searched : before_result + mix.result * (result - before_result));
}

std::vector<TrainingSample> samples_of(const SearchedGame& game) {
  const Result result = game.played.result;
  const int black_result = result == Result::draw ? 0 : result == Result::black_wins ? 1 : -1;
  double black_target = black_result;
  std::vector<TrainingSample> samples;
  samples.reserve(game.scores.size());
  for (std::size_t left = game.scores.size(); left > 0; --left) {
    const ScoredPosition& scored = game.scores[left - 1];
    const int sign = scored.position.side == Colour::black ? 1 : -1;
    const double expected = sign * double{expectation_of(scored.score)};
    // What follows an exploring move says nothing of the best one (Watkins's Q(lambda)).
    if (scored.explored) black_target = expected;
    if (const Position view = scored.position.seen_by_mover(); is_worth_learning(scored)) {
      samples.push_back({view.own, view.other, view.kings, static_cast<std::int16_t>(scored.score),
                         static_cast<std::int8_t>(std::lround(127 * sign * black_target)),
                         static_cast<std::int8_t>(sign * black_result)});
    }
    black_target = is_decisive(scored.score) ? expected : std::lerp(expected, black_target, kTdLambda);
  }
  return samples;
}

std::string encode_samples(std::span<const TrainingSample> samples) {
  ByteWriter writer;
  write_plain(writer, samples);
  return seal(kPositionsFormat, writer.bytes());
}

std::vector<TrainingSample> samples_in(std::string_view contents) {
  ByteReader reader(contents);
  std::vector<TrainingSample> samples = read_plain<TrainingSample>(reader);
  if (std::ranges::any_of(samples, [](const TrainingSample& sample) { return (sample.own & sample.other).any(); }))
    throw Error("damaged: it has an impossible position");
  return samples;
}

}  // namespace damier
