#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/squares.hpp"

namespace damier::pdn {

struct Token {
  enum class Kind : std::uint8_t {
    tag,          // [Event "Final"]
    move_number,  // 12.  12...
    move,         // 11-15  10x17x26  c3-d4
    mark,         // !?  (!)
    glyph,        // $7
    comment,      // {text}
    remark,       // % to the end of the line
    setup,        // /FEN "B:W18:B14"/
    open,         // (
    close,        // )
    result,       // 1-0  *
    word,         // Anything else.
    broken,       // A tag or comment that does not end; `value` says what is wrong.
    end
  };

  Kind kind = Kind::end;
  std::string text;   // As written. Of a tag, its name; of a comment, what is inside.
  std::string value;  // Of a tag or a result.
  std::size_t line = 0;
  int line_ends_before = 0;  // Since the last token, counted up to two.
  bool follows_a_blank = false;
};

// The kind and length of the token that the text starts with, which is neither a tag nor a comment.
struct Shape {
  Token::Kind kind;
  std::size_t length;
};
[[nodiscard]] Shape shape_of(std::string_view text);

// The length of the space, of any kind, that the text starts with. Books put commas between moves, so they count.
[[nodiscard]] std::size_t blank_length(std::string_view text);

// The squares of a move token; none if one is off the board. Algebraic ones are read with Black at the bottom.
[[nodiscard]] std::vector<Square> squares_of(std::string_view move);
[[nodiscard]] bool is_algebraic(std::string_view move);

}  // namespace damier::pdn
