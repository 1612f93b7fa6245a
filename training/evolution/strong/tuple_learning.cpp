#include "training/evolution/strong/tuple_learning.hpp"

#include <algorithm>
#include <cmath>

#include "engine/network/evaluator.hpp"
#include "engine/support/huge_pages.hpp"
#include "engine/support/system.hpp"
#include "training/evolution/strong/tuple_index.hpp"

namespace damier {
namespace {

constexpr std::size_t kSamplesForOneHeldOut = 100;
constexpr std::size_t kSamplesAJob = 4096;
constexpr double kShareOfTimeForLayers = 0.4;

// A sample with what the layers make of it.
struct JudgedSample {
  Squares own, other, kings;
  float lead, label;

  [[nodiscard]] Position view() const { return {own, other, kings}; }
};

HugePageVector<JudgedSample> judged_by(const StrongNetwork& network, std::span<const TrainingSample> samples,
                                       const LabelMix& mix, int threads) {
  const PackedNetwork packed(network);
  HugePageVector<JudgedSample> judged(samples.size());
  parallel_for((samples.size() + kSamplesAJob - 1) / kSamplesAJob, threads, [&](std::size_t job, int /*worker*/) {
    Accumulators last = packed.empty_accumulators();
    for (std::size_t place = job * kSamplesAJob; place < std::min(samples.size(), (job + 1) * kSamplesAJob); ++place) {
      const TrainingSample& sample = samples[place];
      judged[place] = {sample.own, sample.other, sample.kings, packed.lead(sample.view(), last), sample.label(mix)};
    }
  });
  return judged;
}

double mean_squared_error(std::span<const JudgedSample> samples) {
  double sum = 0;
  for (const JudgedSample& sample : samples) sum += std::pow(std::tanh(kSharpness * sample.lead) - sample.label, 2);
  return sum / static_cast<double>(samples.size());
}

// More index bits only add low bits to each key, so a position keeps its weights if each is repeated.
NTuples widened(const NTuples& narrow, const TupleShape& shape) {
  NTuples wide{shape};
  const int added_bits = shape.index_bits - narrow.shape.index_bits;
  for (std::size_t place = 0; place < wide.weights.size(); ++place)
    wide.weights[place] = narrow.weights[place >> added_bits];
  return wide;
}

// Stochastic gradient descent on the weights of the n-tuples, a sample at a time.
class TupleDescent {
 public:
  explicit TupleDescent(const NTuples& start) : index_(start.shape), entries_(start.weights.size()) {
    std::ranges::transform(start.weights, entries_.begin(), [](std::int8_t weight) {
      return Entry{static_cast<float>(weight) / NTuples::kUnit, 0};
    });
  }

  // The rate goes evenly from the first to the last.
  void learn(std::span<const JudgedSample> samples, float first_rate, float last_rate) {
    std::array<Places, kAhead> coming;
    for (std::size_t place = 0; place < samples.size() + kAhead; ++place) {
      Places& places = coming[place % kAhead];
      if (place >= kAhead) {
        const float done = static_cast<float>(place - kAhead) / static_cast<float>(samples.size());
        step(samples[place - kAhead], places, first_rate + done * (last_rate - first_rate));
      }
      if (place < samples.size()) places = prefetched_places(samples[place].view());
    }
  }

  void round_into(std::span<std::int8_t> weights) const {
    std::ranges::transform(entries_, weights.begin(), [](const Entry& entry) {
      return static_cast<std::int8_t>(std::lround(std::clamp(entry.weight * NTuples::kUnit, -127.0F, 127.0F)));
    });
  }

 private:
  using Places = TupleIndex::Places;
  struct Entry {
    float weight, visits;
  };

  static constexpr std::size_t kAhead = 4;  // The samples whose entries are on their way from memory.
  // As in AdaGrad, the steps of a weight shrink with the root of its visits. These are counted before the first.
  static constexpr float kPriorVisits = 50;

  [[nodiscard]] Places prefetched_places(const Position& view) const {
    const Places places = index_.places_of(view);
    for (const std::uint32_t place : index_.used(places)) __builtin_prefetch(&entries_[place]);
    return places;
  }

  void step(const JudgedSample& sample, const Places& places, float rate) {
    float lead = sample.lead;
    for (const std::uint32_t place : index_.used(places)) lead += entries_[place].weight;
    const float change = rate * (sample.label - std::tanh(kSharpness * lead));
    for (const std::uint32_t place : index_.used(places)) {
      Entry& entry = entries_[place];
      entry.weight += change * std::sqrt(kPriorVisits / (kPriorVisits + entry.visits++));
    }
  }

  TupleIndex index_;
  HugePageVector<Entry> entries_;
};

}  // namespace

TupleErrors learn_tuples(StrongNetwork& network, std::vector<TrainingSample> samples, const TupleSettings& settings,
                         Random random, const std::function<void(double)>& on_progress) {
  NTuples tuples = settings.start ? widened(*settings.start, settings.shape) : NTuples{settings.shape};
  network.tuples = {};
  HugePageVector<JudgedSample> judged = judged_by(network, samples, settings.mix, settings.threads);
  samples.resize((samples.size() + kSamplesForOneHeldOut - 1) / kSamplesForOneHeldOut);
  samples.shrink_to_fit();
  const auto error_with = [&](const NTuples& added) {
    network.tuples = added;
    return mean_squared_error(judged_by(network, samples, settings.mix, settings.threads));
  };
  const double error_before = error_with(tuples);

  std::span<JudgedSample> to_learn = std::span(judged).subspan(samples.size());
  random.shuffle(to_learn);
  TupleDescent descent(tuples);
  for (int epoch = 0; epoch < settings.epochs; ++epoch) {
    const auto done_before = [&](int later) { return static_cast<double>(later) / settings.epochs; };
    const auto rate_at = [&](int later) {
      return static_cast<float>(settings.learning_rate * (1 - done_before(later)));
    };
    if (on_progress) on_progress(std::lerp(kShareOfTimeForLayers, 1.0, done_before(epoch)));
    descent.learn(to_learn, rate_at(epoch), rate_at(epoch + 1));
  }
  descent.round_into(tuples.weights);
  if (on_progress) on_progress(1);
  return {error_before, error_with(tuples)};
}

}  // namespace damier
