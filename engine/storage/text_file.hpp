#pragma once

#include <string>
#include <string_view>

#include "engine/storage/files.hpp"

// Text as people save it, with "\n" at the end of a line and no byte-order mark. UTF-16, which declares itself by that
// mark, becomes UTF-8. Any other text keeps its bytes: the syntax of our formats is ASCII, so a name in any code page
// passes through. Text that starts as a binary file does is refused with an Error.
namespace damier {

enum class TextEncoding { bytes, utf16_little_endian, utf16_big_endian };
[[nodiscard]] TextEncoding declared_encoding(std::string_view first_bytes);

[[nodiscard]] std::string decode_text(std::string_view bytes);
// Without a byte-order mark. Throws an Error if the encoding is UTF-16 and the text is not UTF-8.
[[nodiscard]] std::string encode_text(const std::string& text, TextEncoding encoding);

// Its errors name the file.
[[nodiscard]] std::string read_text_file(const Path& path, std::size_t max_bytes);

// For text that must be understood and not only passed on, such as a path. Throws an Error that says how to mend it.
void require_utf8(std::string_view text);

// Decodes a text that comes in pieces, cut anywhere.
class TextDecoder {
 public:
  explicit TextDecoder(TextEncoding encoding) : encoding_(encoding) {}

  [[nodiscard]] std::string decode(std::string_view bytes, bool is_last);

 private:
  TextEncoding encoding_;
  std::string undecoded_, unfinished_;  // The end of a piece, where the next one may change its meaning.
};

// Reads a text file of any size. As with File, callers add the name to an error.
class TextFile {
 public:
  explicit TextFile(const Path& path) : file_(path, File::Mode::read) {}

  // The next piece of the text, which is empty only at the end.
  [[nodiscard]] std::string read();

 private:
  File file_;
  std::optional<TextDecoder> decoder_;
};

}  // namespace damier
