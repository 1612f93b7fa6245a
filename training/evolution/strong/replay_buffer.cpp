#include "training/evolution/strong/replay_buffer.hpp"

#include <algorithm>
#include <numeric>

#include "engine/storage/paths.hpp"

namespace damier {
namespace {

std::vector<TrainingSample> load_samples(const Path& path, std::uint64_t count, const WorkerPool& pool) {
  const std::string contents = pool.broadcast([&] { return read_sealed(kPositionsFormat, path).contents; });
  return naming_file(path, [&] {
    std::vector<TrainingSample> samples = samples_in(contents);
    if (samples.size() != count) throw Error("it is from another run");
    return samples;
  });
}

}  // namespace

void ReplayBuffer::open(PositionFiles files, std::uint64_t window) {
  files_ = std::move(files);
  held_.clear();
  size_ = 0;
  const RunPaths paths{files_.folder.empty() ? folder_ : path_from(files_.folder)};
  std::size_t oldest = files_.sizes.size();
  for (std::uint64_t count = 0; oldest > 0 && count < std::min(window, max_positions_);)
    count += files_.sizes[--oldest];
  for (std::size_t file = oldest; file < files_.sizes.size(); ++file)
    hold(load_samples(paths.positions(files_.first + static_cast<int>(file)), files_.sizes[file], pool_));
  if (!files_.unsaved.empty()) hold(files_.unsaved);
}

std::uint64_t ReplayBuffer::add(std::span<const TrainingSample> samples, std::uint64_t window) {
  if (!files_.folder.empty() || !files_.unsaved.empty()) {
    files_ = {};
    for (const auto& inherited : held_) save(inherited);
  }
  if (pool_.is_root()) {
    std::error_code ignored;
    for (int old = files_.first - 1; old >= 0 && std::filesystem::remove(RunPaths{folder_}.positions(old), ignored);)
      --old;
  }
  const std::span<const TrainingSample> newest = samples.last(std::min<std::uint64_t>(samples.size(), max_positions_));
  save(newest);
  hold(newest);

  std::uint64_t dropped = samples.size() - newest.size();
  while (std::reduce(files_.sizes.begin(), files_.sizes.end()) > max_positions_) {
    dropped += files_.sizes.front();
    files_.sizes.erase(files_.sizes.begin());
    ++files_.first;
  }
  while (held_.size() > files_.sizes.size() || (!held_.empty() && size_ - held_.front().size() >= window)) {
    size_ -= held_.front().size();
    held_.pop_front();
  }
  return dropped;
}

// Systematic sampling: each file gives its share of the batch.
void ReplayBuffer::draw(std::span<TrainingSample> batch, Random& random) const {
  std::uint64_t passed = 0;
  const std::uint64_t offset = random.below(size_);
  auto next = batch.begin();
  for (const auto& samples : held_) {
    passed += samples.size();
    for (const auto end = batch.begin() + static_cast<std::ptrdiff_t>((passed * batch.size() + offset) / size_);
         next < end;)
      *next++ = samples[(random.bits() >> 32) * samples.size() >> 32];
  }
}

void ReplayBuffer::save(std::span<const TrainingSample> samples) {
  const Path path = RunPaths{folder_}.positions(files_.first + static_cast<int>(files_.sizes.size()));
  files_.sizes.push_back(samples.size());
  if (!pool_.is_root()) return;
  make_folder(path.parent_path());
  remove_temporaries_for(path);
  replace_file(path, encode_samples(samples));
}

void ReplayBuffer::hold(std::span<const TrainingSample> samples) {
  held_.emplace_back(samples.begin(), samples.end());
  size_ += samples.size();
}

}  // namespace damier
