#include "training/evolution/strong/replay_buffer.hpp"

#include <algorithm>
#include <numeric>

#include "engine/storage/sealed_file.hpp"
#include "training/games/plain_values.hpp"

namespace damier {
namespace {

constexpr FileFormat kLessonFormat{"DAMIERPS", "positions", 1, 1 << 30};

std::vector<TrainingSample> read_lessons(ByteReader& reader) {
  std::vector<TrainingSample> lessons = read_plain<TrainingSample>(reader);
  if (std::ranges::any_of(lessons, [](const TrainingSample& lesson) { return (lesson.own & lesson.other).any(); }))
    throw Error("damaged: it has an impossible position");
  return lessons;
}

}  // namespace

void ReplayBuffer::inherit(const ReplayBuffer& other) {
  const std::span<const TrainingSample> newest = other.lessons().last(std::min(other.lessons_.size(), max_lessons_));
  lessons_.assign(newest.begin(), newest.end());
  total_ = other.total_;
}

void ReplayBuffer::add(int generation, std::span<const TrainingSample> lessons) {
  if (file_sizes_.empty()) {
    save(0, lessons_);
    file_sizes_.push_back(lessons_.size());
  }
  if (pool_.leads()) {
    std::error_code ignored;
    for (int old = first_file_ - 1; old >= 0 && std::filesystem::remove(paths_.positions(old), ignored);) --old;
  }
  save(generation, lessons);
  file_sizes_.push_back(lessons.size());
  // Room for just these, where a vector would double.
  lessons_.reserve(lessons_.size() + lessons.size());
  lessons_.insert(lessons_.end(), lessons.begin(), lessons.end());
  total_ += lessons.size();
  forget_oldest();
}

// The older half of a run was labelled by weaker players.
void ReplayBuffer::forget_oldest() {
  const std::uint64_t wanted = std::min<std::uint64_t>(max_lessons_, std::max(total_ / 2, 2 * file_sizes_.back()));
  if (lessons_.size() > wanted) lessons_.erase(lessons_.begin(), lessons_.end() - static_cast<std::ptrdiff_t>(wanted));
  while (file_sizes_.size() > 1 && std::reduce(file_sizes_.begin() + 1, file_sizes_.end()) >= lessons_.size()) {
    file_sizes_.erase(file_sizes_.begin());
    ++first_file_;
  }
}

void ReplayBuffer::save(int generation, std::span<const TrainingSample> lessons) const {
  if (!pool_.leads()) return;
  ByteWriter writer;
  write_plain(writer, lessons);
  std::error_code ignored;  // The write says what is wrong.
  std::filesystem::create_directories(paths_.positions(generation).parent_path(), ignored);
  replace_file(paths_.positions(generation), seal(kLessonFormat, writer.bytes()));
}

void ReplayBuffer::write(ByteWriter& writer) const {
  writer.write(total_);
  writer.write(first_file_);
  write_plain<std::uint64_t>(writer, file_sizes_);
  if (file_sizes_.empty()) return write_plain<TrainingSample>(writer, lessons_);
  writer.write<std::uint64_t>(lessons_.size());
}

void ReplayBuffer::read(ByteReader& reader) {
  total_ = reader.read<std::uint64_t>();
  first_file_ = reader.read<int>();
  file_sizes_ = read_plain<std::uint64_t>(reader);
  if (file_sizes_.empty()) {
    lessons_ = read_lessons(reader);
    return;
  }
  const auto kept = reader.read<std::uint64_t>();
  lessons_.clear();
  int generation = first_file_;
  for (const std::uint64_t size : file_sizes_) {
    const Path path = paths_.positions(generation++);
    const std::string contents = pool_.from_leader([&] { return read_sealed(kLessonFormat, path).contents; });
    ByteReader file(contents);
    const std::vector<TrainingSample> lessons = naming_file(path, [&] { return read_lessons(file); });
    if (lessons.size() != size) throw Error("{}: it is from another run", path.string());
    lessons_.insert(lessons_.end(), lessons.begin(), lessons.end());
  }
  if (kept > lessons_.size()) throw Error("damaged: it counts more positions than its files hold");
  lessons_.erase(lessons_.begin(), lessons_.end() - static_cast<std::ptrdiff_t>(kept));
}

}  // namespace damier
