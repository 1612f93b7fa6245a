#pragma once

#include <string>
#include <string_view>

#include "engine/storage/files.hpp"

// Text as people save it, turned into UTF-8 with "\n" at the end of a line and no byte-order mark. It may be UTF-16 or
// UTF-32 in either byte order, UTF-8, or Windows-1252, which is what any byte that is not UTF-8 is taken for.
// Bytes that start as a binary file does are refused with an Error.
namespace damier {

[[nodiscard]] std::string decode_text(std::string_view bytes);

// Its errors name the file.
[[nodiscard]] std::string read_text_file(const Path& path, std::size_t max_bytes);

// Decodes bytes that come in pieces, cut anywhere.
class TextDecoder {
 public:
  [[nodiscard]] std::string decode(std::string_view bytes, bool is_last);

 private:
  char32_t (*take_character_)(std::string_view& bytes) = nullptr;  // Chosen by the first bytes.
  std::string undecoded_;
  std::size_t characters_ = 0;
  bool after_carriage_return_ = false;
};

// Reads a text file of any size. As with File, callers add the name to an error.
class TextFile {
 public:
  explicit TextFile(const Path& path) : file_(path, File::Mode::read) {}

  // The next piece of the text, which is empty only at the end.
  [[nodiscard]] std::string read();

 private:
  File file_;
  TextDecoder decoder_;
};

}  // namespace damier
