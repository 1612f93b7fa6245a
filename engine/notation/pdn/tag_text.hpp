#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/notation/pdn/record.hpp"

// How a tag is spelt, in reading and in writing.
namespace damier::pdn {

struct WrittenTag {
  Tag tag;
  std::size_t length = 0;  // 0 if its line ends before it does.
};

// The tag that the text starts with. Typed by hand it may have curly quotes (in UTF-8 or a Windows file), single ones,
// or none.
[[nodiscard]] std::optional<WrittenTag> read_tag(std::string_view text, bool needs_quotes = false);

// The tag on a line of its own, as the strict grammar wants it.
[[nodiscard]] std::string tag_text(const Tag& tag);

}  // namespace damier::pdn
