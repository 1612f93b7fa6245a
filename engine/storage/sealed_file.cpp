#include "engine/storage/sealed_file.hpp"

#include <zlib.h>

#include "engine/storage/bytes.hpp"

namespace damier {
namespace {

constexpr std::size_t kHeaderBytes = 8 + sizeof(std::uint32_t) + sizeof(std::uint64_t);
constexpr std::size_t kChecksumBytes = sizeof(std::uint32_t);

// Checks the header that the bytes start with, and returns the size that it gives the whole file.
std::size_t stated_size(const FileFormat& format, std::string_view bytes) {
  if (bytes.empty()) throw Error("empty, not a Damier {}", format.name);
  if (!format.magic.starts_with(bytes.substr(0, format.magic.size()))) throw Error("not a Damier {}", format.name);
  if (bytes.size() < kHeaderBytes) throw Error("cut short: only {} bytes", bytes.size());
  ByteReader reader(bytes.substr(format.magic.size()));
  const auto version = reader.read<std::uint32_t>();
  const auto length = reader.read<std::uint64_t>();
  if (version == 0) throw Error("damaged: format version 0");
  if (version > format.version)
    throw Error("{} format version {} is newer than this program, which reads up to {}", format.name, version,
                format.version);
  if (length > format.max_bytes)
    throw Error("damaged: it claims {} bytes, and the limit is {}", length, format.max_bytes);
  return kHeaderBytes + static_cast<std::size_t>(length) + kChecksumBytes;
}

}  // namespace

std::uint32_t checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string seal(const FileFormat& format, std::string_view contents) {
  if (contents.size() > format.max_bytes)
    throw Error("a {} of {} bytes is past the limit of {}", format.name, contents.size(), format.max_bytes);
  ByteWriter writer;
  writer.write_all<char>(format.magic);
  writer.write(format.version);
  writer.write<std::uint64_t>(contents.size());
  writer.write_all<char>(contents);
  writer.write(checksum(writer.bytes()));
  return writer.bytes();
}

Unsealed unseal(const FileFormat& format, std::string_view bytes) {
  const std::size_t size = stated_size(format, bytes);
  if (bytes.size() < size) throw Error("cut short: {} of {} bytes", bytes.size(), size);
  if (bytes.size() > size) throw Error("damaged: longer than its {} bytes", size);
  const std::string_view covered = bytes.substr(0, size - kChecksumBytes);
  if (ByteReader(bytes.substr(covered.size())).read<std::uint32_t>() != checksum(covered))
    throw Error("damaged: its checksum does not match");
  return {ByteReader(bytes.substr(format.magic.size())).read<std::uint32_t>(),
          std::string(covered.substr(kHeaderBytes))};
}

Unsealed read_sealed(const FileFormat& format, const Path& path) {
  return naming_file(path, [&] {
    File file(path, File::Mode::read);
    std::string bytes = file.read(kHeaderBytes);
    bytes += file.read(stated_size(format, bytes) - kHeaderBytes + 1);
    return unseal(format, bytes);
  });
}

}  // namespace damier
