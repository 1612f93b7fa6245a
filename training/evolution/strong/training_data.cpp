#include "training/evolution/strong/training_data.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "engine/storage/sealed_file.hpp"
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

// The table holds only places, with linear probing, since a set of the positions would take more than the buffer
// itself.
std::vector<TrainingSample> without_duplicates(std::span<const TrainingSample> samples) {
  constexpr std::size_t kAhead = 16;
  constexpr std::uint32_t kEmpty = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> places(2 * samples.size(), kEmpty);
  const auto slot_of = [&](const TrainingSample& sample) { return sample.view().hash() % places.size(); };
  std::vector<TrainingSample> distinct;
  distinct.reserve(samples.size());
  for (std::size_t left = samples.size(); left > 0; --left) {
    if (left > kAhead) __builtin_prefetch(&places[slot_of(samples[left - kAhead])]);
    const TrainingSample& sample = samples[left - 1];
    std::size_t slot = slot_of(sample);
    while (places[slot] != kEmpty && distinct[places[slot]].view() != sample.view()) slot = (slot + 1) % places.size();
    if (places[slot] != kEmpty) continue;
    places[slot] = static_cast<std::uint32_t>(distinct.size());
    distinct.push_back(sample);
  }
  return distinct;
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
    // A lone player's searches for both sides help each other.
    std::optional<Searcher> white;
    if (players > 1) white.emplace(field[pairing.white], tables, settings.nodes);
    const SearchedGame game =
        play_searched_game(random_opening(opening, settings.min_opening_plies), black, white ? *white : black, tables,
                           is_played_out ? GameLength::played_out : GameLength::cut_short, settings.winning_lead,
                           {settings.exploration, opening.fork("exploration")});
    return GameWithSamples{game.played, samples_of(game.scores, game.played.result)};
  };
  for (GameWithSamples& game : pool(tournament.pairings.size(), play)) {
    samples.insert(samples.end(), game.samples.begin(), game.samples.end());
    tournament.games.push_back(std::move(game.played));
  }
  return tournament;
}

namespace {

constexpr FileFormat kPositionsFormat{"DAMIERPS", "positions", 1, 1 << 30};
constexpr std::size_t kMaxInherited = 60'000'000;  // They have to fit in a checkpoint.

std::vector<TrainingSample> read_samples(ByteReader& reader) {
  std::vector<TrainingSample> samples = read_plain<TrainingSample>(reader);
  if (std::ranges::any_of(samples, [](const TrainingSample& sample) { return (sample.own & sample.other).any(); }))
    throw Error("damaged: it has an impossible position");
  return samples;
}

std::vector<TrainingSample> load_samples(const Path& path, const WorkerPool& pool) {
  const std::string contents = pool.broadcast([&] { return read_sealed(kPositionsFormat, path).contents; });
  ByteReader file(contents);
  return naming_file(path, [&] { return read_samples(file); });
}

}  // namespace

void add_saved_samples(std::vector<TrainingSample>& samples, const RunPaths& run, const WorkerPool& pool) {
  const Path first = run.positions(0);
  const std::string names = pool.broadcast([&] {
    std::set<std::string> found;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(first.parent_path(), unreadable))
      if (entry.path().extension() == first.extension()) found.insert(entry.path().filename().string());
    return join(found, "/");
  });
  if (names.empty()) throw Error("{}: it is not the folder of a strong run that has positions", run.folder.string());
  for (const std::string_view name : split(names, '/')) {
    const std::vector<TrainingSample> saved = load_samples(first.parent_path() / name, pool);
    samples.insert(samples.end(), saved.begin(), saved.end());
  }
}

void ReplayBuffer::inherit(const ReplayBuffer& other) {
  const std::span<const TrainingSample> newest =
      other.samples().last(std::min({other.samples_.size(), max_samples_, kMaxInherited}));
  samples_.assign(newest.begin(), newest.end());
  total_ = other.total_;
}

void ReplayBuffer::add(int generation, std::span<const TrainingSample> samples) {
  if (file_sizes_.empty()) {
    save(0, samples_);
    file_sizes_.push_back(samples_.size());
  }
  if (pool_.is_root()) {
    std::error_code ignored;
    for (int old = first_file_ - 1; old >= 0 && std::filesystem::remove(paths_.positions(old), ignored);) --old;
  }
  save(generation, samples);
  file_sizes_.push_back(samples.size());
  // Room for just these, where a vector would double.
  samples_.reserve(samples_.size() + samples.size());
  samples_.insert(samples_.end(), samples.begin(), samples.end());
  total_ += samples.size();
  forget_oldest();
}

// The older positions of a run were labelled by weaker players.
void ReplayBuffer::forget_oldest() {
  const auto newest = static_cast<std::uint64_t>(share_ * static_cast<double>(total_));
  const std::uint64_t wanted = std::min<std::uint64_t>(max_samples_, std::max(newest, 2 * file_sizes_.back()));
  if (samples_.size() > wanted) samples_.erase(samples_.begin(), samples_.end() - static_cast<std::ptrdiff_t>(wanted));
  while (file_sizes_.size() > 1 && std::reduce(file_sizes_.begin() + 1, file_sizes_.end()) >= samples_.size()) {
    file_sizes_.erase(file_sizes_.begin());
    ++first_file_;
  }
}

void ReplayBuffer::save(int generation, std::span<const TrainingSample> samples) const {
  if (!pool_.is_root()) return;
  ByteWriter writer;
  write_plain(writer, samples);
  make_folder(paths_.positions(generation).parent_path());
  replace_file(paths_.positions(generation), seal(kPositionsFormat, writer.bytes()));
}

void ReplayBuffer::write(ByteWriter& writer) const {
  writer.write(total_);
  writer.write(first_file_);
  write_plain<std::uint64_t>(writer, file_sizes_);
  if (file_sizes_.empty()) return write_plain<TrainingSample>(writer, samples_);
  writer.write<std::uint64_t>(samples_.size());
}

void ReplayBuffer::read(ByteReader& reader) {
  total_ = reader.read<std::uint64_t>();
  first_file_ = reader.read<int>();
  file_sizes_ = read_plain<std::uint64_t>(reader);
  if (file_sizes_.empty()) {
    samples_ = read_samples(reader);
    return;
  }
  const auto kept = reader.read<std::uint64_t>();
  samples_.clear();
  int generation = first_file_;
  for (const std::uint64_t size : file_sizes_) {
    const Path path = paths_.positions(generation++);
    const std::vector<TrainingSample> samples = load_samples(path, pool_);
    if (samples.size() != size) throw Error("{}: it is from another run", path.string());
    samples_.insert(samples_.end(), samples.begin(), samples.end());
  }
  if (kept > samples_.size()) throw Error("damaged: it counts more positions than its files hold");
  samples_.erase(samples_.begin(), samples_.end() - static_cast<std::ptrdiff_t>(kept));
}

}  // namespace damier
