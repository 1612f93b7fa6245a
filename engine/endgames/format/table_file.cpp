#include "engine/endgames/format/table_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

#include "engine/storage/bytes.hpp"
#include "engine/support/error.hpp"
#include "engine/support/system.hpp"

namespace damier {
namespace {

constexpr int kRawWindowBits = -13;  // zlib's way to ask for no header of its own, and a window of two pages.
constexpr int kDeflateLevel = 6;
constexpr int kDeflateMemoryLevel = 7;
constexpr std::size_t kWordBytes = sizeof(std::uint32_t);
constexpr std::size_t kLayoutBytes = 2;

z_stream stream_between(const void* input, std::size_t input_bytes, void* output, std::size_t output_bytes) {
  z_stream stream{};
  stream.next_in = static_cast<Bytef*>(const_cast<void*>(input));
  stream.avail_in = static_cast<uInt>(input_bytes);
  stream.next_out = static_cast<Bytef*>(output);
  stream.avail_out = static_cast<uInt>(output_bytes);
  return stream;
}

std::string sealed_head(const Slice& slice, const OutcomeCounts& counts, std::string_view directory) {
  ByteWriter head;
  for (const int count : {slice.own_kings, slice.own_men, slice.other_kings, slice.other_men})
    head.write(static_cast<std::uint8_t>(count));
  for (const std::uint64_t count : {counts.wins, counts.draws, counts.losses}) head.write(count);
  head.write(static_cast<std::uint8_t>(counts.max_distance));
  head.write(checksum(directory));
  return seal(kTableFormat, head.bytes());
}

// Reads the file from any offset, for any number of threads.
auto reader_of(const Path& path) {
  allow_many_open_files();  // The tables of eight pieces are 406 files, and each engine opens its own.
  if (std::error_code error; !std::filesystem::is_regular_file(path, error))
    throw Error("{}: {}", path.string(), error ? "cannot open: " + error.message() : "not a plain file");
  const auto stream = std::make_shared<std::ifstream>();
#ifndef _LIBCPP_VERSION  // Without a buffer, libc++ reads a few bytes at a time.
  stream->rdbuf()->pubsetbuf(nullptr, 0);
#endif
  stream->open(path, std::ios::binary);
  if (!*stream) throw Error("{}: cannot open: {}", path.string(), std::generic_category().message(errno));
  return [stream, mutex = std::make_shared<std::mutex>()](std::uint64_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    const std::scoped_lock lock(*mutex);
    stream->clear();
    stream->seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(count));
    if (stream->bad()) throw Error("cannot read: {}", std::generic_category().message(errno));
    bytes.resize(static_cast<std::size_t>(stream->gcount()));
    return bytes;
  };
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

OutcomeCounts& OutcomeCounts::operator+=(const OutcomeCounts& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  max_distance = std::max(max_distance, more.max_distance);
  return *this;
}

std::string table_file_name(const Slice& slice) { return slice.name() + ".endgame"; }

std::string table_head_bytes(const Slice& slice, TableLayout layout, const OutcomeCounts& counts,
                             std::span<const std::uint32_t> lengths) {
  ByteWriter contents;
  contents.write(layout.divided);
  contents.write(layout.distances);
  contents.write_all(lengths);
  const std::string unsolved((subslices_of(slice, layout.divided).size() - lengths.size()) * kWordBytes, '\0');
  return sealed_head(slice, counts, contents.bytes() + unsolved) + contents.bytes() + unsolved;
}

std::string section_bytes(std::span<const std::string> pages) {
  ByteWriter section;
  auto start = static_cast<std::uint32_t>((2 * pages.size() + 1) * kWordBytes);
  for (const std::string& page : pages) {
    section.write(start);
    section.write(checksum(page));
    start += static_cast<std::uint32_t>(page.size());
  }
  section.write(start);
  for (const std::string& page : pages) section.write_all<char>(page);
  return section.bytes();
}

std::string table_file_bytes(const Slice& slice, const OutcomeCounts& counts, std::span<const std::string> pages,
                             bool distances) {
  const std::string section = section_bytes(pages);
  const std::array length{static_cast<std::uint32_t>(section.size())};
  return table_head_bytes(slice, {.distances = distances}, counts, length) + section;
}

TableFile TableFile::on_disk(const Slice& slice, const Path& folder) {
  const Path path = folder / table_file_name(slice);
  TableFile file(slice, path, reader_of(path));
  naming_file(path, [&] { file.check_finished(); });
  return file;
}

TableFile TableFile::in_memory(const Slice& slice, std::string_view bytes) {
  TableFile file(slice, "built-in " + table_file_name(slice), [bytes](std::uint64_t offset, std::size_t count) {
    return std::string(offset < bytes.size() ? bytes.substr(static_cast<std::size_t>(offset), count) : "");
  });
  naming_file(file.name_, [&] { file.check_finished(); });
  return file;
}

TableFile TableFile::unfinished(const Slice& slice, std::string head, const Path& sections) {
  return {slice, sections,
          [head = std::move(head), read = reader_of(sections)](std::uint64_t offset, std::size_t count) {
            return offset < head.size() ? head.substr(static_cast<std::size_t>(offset), count)
                                        : read(offset - head.size(), count);
          }};
}

TableFile::TableFile(const Slice& slice, Path name, Reader read)
    : slice_(slice), name_(std::move(name)), read_(std::move(read)) {
  naming_file(name_, [&] { read_head(); });
}

void TableFile::read_head() {
  const std::size_t head_bytes = sealed_head({}, {}, "").size();
  const Unsealed unsealed = unseal(kTableFormat, read_(0, head_bytes));
  ByteReader head(unsealed.contents);
  const auto small = [&] { return int{head.read<std::uint8_t>()}; };
  const auto large = [&] { return head.read<std::uint64_t>(); };
  if (const Slice held{small(), small(), small(), small()}; held != slice_)
    throw Error("holds the table of {}, not that of {}", held.name(), slice_.name());
  counts_ = {large(), large(), large(), small()};

  if (unsealed.version > 1) {
    const std::string flags = read_exactly(head_bytes, kLayoutBytes);
    layout_ = {flags[0] != 0, flags[1] != 0};
  }
  if (!layout_.divided && slice_.pieces() > kMaxUndividedPieces) throw Error("damaged: it claims to be undivided");
  const std::vector<Subslice> subslices = subslices_of(slice_, layout_.divided);
  sections_.reserve(subslices.size());
  for (const Subslice& subslice : subslices)
    sections_.push_back(
        {subslice, sections_.empty() ? 0 : pages(), PageLayout(SliceIndex(subslice), layout_.distances).pages(), 0, 0});

  if (unsealed.version == 1)
    read_directory_of_version_1(head_bytes, head.read<std::uint32_t>());
  else
    read_sections(head_bytes, head.read<std::uint32_t>());
}

void TableFile::read_directory_of_version_1(std::uint64_t offset, std::uint32_t its_checksum) {
  const std::string directory = read_checked(offset, pages() * (sizeof(std::uint16_t) + kWordBytes), its_checksum);
  Section& section = sections_.front();
  section.start = offset + directory.size();
  directory_of_version_1_.reserve(2 * pages() + 1);
  for (ByteReader entries(directory); entries.remaining() > 0;) {
    const auto length = entries.read<std::uint16_t>();
    if (length > 2 * kPageBytes) throw Error("damaged: it claims a page of {} bytes", length);
    directory_of_version_1_.push_back(std::exchange(section.length, section.length + length));
    directory_of_version_1_.push_back(entries.read<std::uint32_t>());
  }
  directory_of_version_1_.push_back(section.length);
}

void TableFile::read_sections(std::uint64_t offset, std::uint32_t their_checksum) {
  const std::string contents = read_checked(offset, kLayoutBytes + sections_.size() * kWordBytes, their_checksum);
  ByteReader lengths(std::string_view(contents).substr(kLayoutBytes));
  std::uint64_t start = offset + contents.size();
  for (Section& section : sections_) {
    section.length = lengths.read<std::uint32_t>();
    section.start = std::exchange(start, start + section.length);
  }
}

std::string TableFile::read_checked(std::uint64_t offset, std::size_t count, std::uint32_t its_checksum) const {
  std::string bytes = read_(offset, count);
  if (bytes.size() < count) throw Error("cut short: only {} bytes", offset + bytes.size());
  if (checksum(bytes) != its_checksum) throw Error("damaged: its directory's checksum does not match");
  return bytes;
}

std::string TableFile::read_exactly(std::uint64_t offset, std::size_t count) const {
  std::string bytes = read_(offset, count);
  if (bytes.size() < count) throw Error(sections_.empty() ? "cut short in its head" : "cut short since it was opened");
  return bytes;
}

void TableFile::check_finished() const {
  if (std::ranges::count(sections_, 0U, &Section::length) > 0) throw Error("damaged: it lacks a subslice");
  const std::string tail = read_(size() - 1, 2);
  if (tail.empty()) throw Error("cut short: it should have {} bytes", size());
  if (tail.size() > 1) throw Error("damaged: longer than its {} bytes", size());
}

const TableFile::Section& TableFile::section(const Subslice& subslice) const {
  const auto found = std::ranges::find(sections_, subslice, &Section::subslice);
  if (found == sections_.end()) throw Error("{}: it is divided in another way than its mirror", name_.string());
  return *found;
}

std::string TableFile::checked_pages(const Section& section, std::uint32_t first, std::uint32_t last) const {
  if (section.length == 0) throw Error("page {} is not solved yet", section.first_page + first);
  std::vector<std::uint32_t> entries(2 * (last - first) + 1);
  if (directory_of_version_1_.empty())
    ByteReader(read_exactly(section.start + 2 * first * kWordBytes, entries.size() * kWordBytes))
        .read_all<std::uint32_t>(entries);
  else
    std::copy_n(&directory_of_version_1_[2 * first], entries.size(), entries.begin());

  const auto length_at = [&](std::size_t entry) { return entries[entry + 2] - entries[entry]; };
  const auto number_at = [&](std::size_t entry) { return section.first_page + first + entry / 2; };
  for (std::size_t entry = 0; entry + 1 < entries.size(); entry += 2)
    if (length_at(entry) > 2 * kPageBytes || std::max(entries[entry], entries[entry + 2]) > section.length)
      throw Error("damaged: page {} is out of place", number_at(entry));
  std::string bytes = read_exactly(section.start + entries.front(), entries.back() - entries.front());
  ByteReader stored(bytes);
  for (std::size_t entry = 0; entry + 1 < entries.size(); entry += 2)
    if (checksum(stored.take(length_at(entry))) != entries[entry + 1])
      throw Error("damaged: the checksum of page {} does not match", number_at(entry));
  return bytes;
}

Page TableFile::page(std::uint32_t number) const {
  const Section& section = *std::prev(std::ranges::upper_bound(sections_, number, {}, &Section::first_page));
  const std::uint32_t within = number - section.first_page;
  return naming_file(name_, [&] { return expand_page(checked_pages(section, within, within + 1)); });
}

void TableFile::check_every_page() const {
  constexpr std::uint32_t kPagesARead = 256;
  for (const Section& section : sections_)
    for (std::uint32_t first = 0; first < section.pages && section.length > 0; first += kPagesARead)
      naming_file(name_, [&] { return checked_pages(section, first, std::min(first + kPagesARead, section.pages)); });
}

}  // namespace damier
