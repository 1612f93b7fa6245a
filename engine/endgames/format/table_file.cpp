#include "engine/endgames/format/table_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <mutex>
#include <new>

#include "engine/storage/bytes.hpp"
#include "engine/storage/sealed_file.hpp"
#include "engine/support/error.hpp"

namespace damier {
namespace {

constexpr int kRawWindowBits = -13;  // zlib's way to ask for no header of its own, and a window of two pages.
constexpr int kDeflateLevel = 6;
constexpr int kDeflateMemoryLevel = 7;

z_stream stream_between(const void* input, std::size_t input_bytes, void* output, std::size_t output_bytes) {
  z_stream stream{};
  stream.next_in = static_cast<Bytef*>(const_cast<void*>(input));
  stream.avail_in = static_cast<uInt>(input_bytes);
  stream.next_out = static_cast<Bytef*>(output);
  stream.avail_out = static_cast<uInt>(output_bytes);
  return stream;
}

}  // namespace

bool is_uniform(const Page& page) { return std::equal(page.begin() + 1, page.end(), page.begin()); }

std::string compress_page(const Page& page) {
  if (is_uniform(page)) return {static_cast<char>(page.front())};
  std::array<char, 2 * kPageBytes> bytes;
  z_stream stream = stream_between(page.data(), page.size(), bytes.data(), bytes.size());
  if (deflateInit2(&stream, kDeflateLevel, Z_DEFLATED, kRawWindowBits, kDeflateMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const int status = deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  if (status != Z_STREAM_END) throw Error("cannot compress a page");
  return {bytes.data(), stream.total_out};
}

Page expand_page(std::string_view bytes) {
  Page page;
  if (bytes.size() == 1) {
    page.fill(static_cast<std::uint8_t>(bytes.front()));
    return page;
  }
  z_stream stream = stream_between(bytes.data(), bytes.size(), page.data(), page.size());
  if (inflateInit2(&stream, kRawWindowBits) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END || stream.avail_out != 0) throw Error("damaged: a page cannot be expanded");
  return page;
}

namespace {

constexpr FileFormat kTableFormat{"DAMIEREG", "endgame table", 1, 1024};
constexpr std::size_t kDirectoryBytesAPage = sizeof(std::uint16_t) + sizeof(std::uint32_t);

std::string sealed_head(const Slice& slice, const OutcomeCounts& counts, std::string_view directory) {
  ByteWriter head;
  for (const int count : {slice.own_kings, slice.own_men, slice.other_kings, slice.other_men})
    head.write(static_cast<std::uint8_t>(count));
  for (const std::uint64_t count : {counts.wins, counts.draws, counts.losses}) head.write(count);
  head.write(static_cast<std::uint8_t>(counts.max_distance));
  head.write(checksum(directory));
  return seal(kTableFormat, head.bytes());
}

class SharedStream {
 public:
  explicit SharedStream(const Path& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
      throw Error(error ? "cannot open: " + error.message() : "not a plain file");
    stream_.rdbuf()->pubsetbuf(nullptr, 0);
    stream_.open(path, std::ios::binary);
    if (!stream_) throw Error("cannot open: {}", std::generic_category().message(errno));
  }

  std::string read(std::size_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    const std::scoped_lock lock(mutex_);
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(count));
    if (stream_.bad()) throw Error("cannot read: {}", std::generic_category().message(errno));
    bytes.resize(static_cast<std::size_t>(stream_.gcount()));
    return bytes;
  }

 private:
  std::mutex mutex_;
  std::ifstream stream_;
};

}  // namespace

OutcomeCounts& OutcomeCounts::operator+=(const OutcomeCounts& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  max_distance = std::max(max_distance, more.max_distance);
  return *this;
}

std::string table_file_name(const Slice& slice) { return slice.name() + ".endgame"; }

std::string table_file_bytes(const Slice& slice, const OutcomeCounts& counts, std::span<const std::string> pages) {
  ByteWriter directory;
  for (const std::string& page : pages) {
    directory.write(static_cast<std::uint16_t>(page.size()));
    directory.write(checksum(page));
  }
  return sealed_head(slice, counts, directory.bytes()) + directory.bytes() + join(pages, "");
}

TableFile TableFile::on_disk(const Slice& slice, const Path& folder) {
  const Path path = folder / table_file_name(slice);
  const auto stream = naming_file(path, [&] { return std::make_shared<SharedStream>(path); });
  return {slice, path, [stream](std::size_t offset, std::size_t count) { return stream->read(offset, count); }};
}

TableFile TableFile::in_memory(const Slice& slice, std::string_view bytes) {
  return {slice, "built-in " + table_file_name(slice), [bytes](std::size_t offset, std::size_t count) {
            return std::string(bytes.substr(std::min(offset, bytes.size()), count));
          }};
}

TableFile::TableFile(const Slice& slice, Path name, Reader read)
    : slice_(slice), name_(std::move(name)), read_(std::move(read)) {
  naming_file(name_, [&] { read_head_and_directory(); });
}

void TableFile::read_head_and_directory() {
  const std::size_t head_bytes = sealed_head({}, {}, "").size();
  const Unsealed unsealed = unseal(kTableFormat, read_(0, head_bytes));
  ByteReader head(unsealed.contents);
  const auto small = [&] { return int{head.read<std::uint8_t>()}; };
  const auto large = [&] { return head.read<std::uint64_t>(); };
  if (const Slice held{small(), small(), small(), small()}; held != slice_)
    throw Error("holds the table of {}, not that of {}", held.name(), slice_.name());
  counts_ = {large(), large(), large(), small()};

  const std::size_t directory_bytes = PageLayout(SliceIndex(slice_)).pages() * kDirectoryBytesAPage;
  const std::string directory = read_(head_bytes, directory_bytes);
  if (directory.size() < directory_bytes) throw Error("cut short: only {} bytes", head_bytes + directory.size());
  if (checksum(directory) != head.read<std::uint32_t>())
    throw Error("damaged: its directory's checksum does not match");
  starts_ = {static_cast<std::uint32_t>(head_bytes + directory_bytes)};
  for (ByteReader entries(directory); entries.remaining() > 0;) {
    const auto length = entries.read<std::uint16_t>();
    if (length > 2 * kPageBytes) throw Error("damaged: it claims a page of {} bytes", length);
    starts_.push_back(starts_.back() + length);
    checksums_.push_back(entries.read<std::uint32_t>());
  }

  const std::string tail = read_(size() - 1, 2);
  if (tail.empty()) throw Error("cut short: it should have {} bytes", size());
  if (tail.size() > 1) throw Error("damaged: longer than its {} bytes", size());
}

std::string TableFile::checked_pages(std::uint32_t first, std::uint32_t last) const {
  const std::size_t count = starts_[last] - starts_[first];
  std::string bytes = read_(starts_[first], count);
  if (bytes.size() < count) throw Error("cut short since it was opened");
  ByteReader pages(bytes);
  for (std::uint32_t number = first; number < last; ++number)
    if (checksum(pages.take(starts_[number + 1] - starts_[number])) != checksums_[number])
      throw Error("damaged: the checksum of page {} does not match", number);
  return bytes;
}

Page TableFile::page(std::uint32_t number) const {
  return naming_file(name_, [&] { return expand_page(checked_pages(number, number + 1)); });
}

void TableFile::check_every_page() const {
  constexpr std::uint32_t kPagesARead = 256;
  const auto pages = static_cast<std::uint32_t>(checksums_.size());
  for (std::uint32_t first = 0; first < pages; first += kPagesARead)
    naming_file(name_, [&] { return checked_pages(first, std::min(first + kPagesARead, pages)); });
}

}  // namespace damier
