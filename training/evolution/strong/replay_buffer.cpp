#include "training/evolution/strong/replay_buffer.hpp"

#include <algorithm>
#include <numeric>

#include "engine/storage/sealed_file.hpp"

namespace damier {
namespace {

constexpr FileFormat kPositionsFormat{"DAMIERPS", "positions", 1, 1 << 30};

std::vector<TrainingSample> read_samples(ByteReader& reader) {
  std::vector<TrainingSample> samples = read_plain<TrainingSample>(reader);
  if (std::ranges::any_of(samples, [](const TrainingSample& sample) { return (sample.own & sample.other).any(); }))
    throw Error("damaged: it has an impossible position");
  return samples;
}

}  // namespace

void ReplayBuffer::inherit(const ReplayBuffer& other) {
  const std::span<const TrainingSample> newest = other.samples().last(std::min(other.samples_.size(), max_samples_));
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

// The older half of a run was labelled by weaker players.
void ReplayBuffer::forget_oldest() {
  const std::uint64_t wanted = std::min<std::uint64_t>(max_samples_, std::max(total_ / 2, 2 * file_sizes_.back()));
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
    const std::string contents = pool_.broadcast([&] { return read_sealed(kPositionsFormat, path).contents; });
    ByteReader file(contents);
    const std::vector<TrainingSample> samples = naming_file(path, [&] { return read_samples(file); });
    if (samples.size() != size) throw Error("{}: it is from another run", path.string());
    samples_.insert(samples_.end(), samples.begin(), samples.end());
  }
  if (kept > samples_.size()) throw Error("damaged: it counts more positions than its files hold");
  samples_.erase(samples_.begin(), samples_.end() - static_cast<std::ptrdiff_t>(kept));
}

}  // namespace damier
