#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/storage/files.hpp"

// The envelope of every binary file of ours: magic word, format version, length, contents, CRC-32.
namespace damier {

struct FileFormat {
  std::string_view magic;  // Eight bytes.
  std::string_view name;   // As messages call it: "network".
  std::uint32_t version;   // The one that we write; all from 1 up to it are read.
  std::uint64_t max_bytes;
};

struct Unsealed {
  std::uint32_t version;
  std::string contents;
};

[[nodiscard]] std::uint32_t checksum(std::string_view bytes);

[[nodiscard]] std::string seal(const FileFormat& format, std::string_view contents);

// These throw an Error for what is foreign, newer, too large, cut or altered. That of read_sealed names the file,
// and a file that its header rules out is not read any further.
[[nodiscard]] Unsealed unseal(const FileFormat& format, std::string_view bytes);
[[nodiscard]] Unsealed read_sealed(const FileFormat& format, const Path& path);

}  // namespace damier
