#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace damier::pdn {

// What one game may hold. A file may hold any number of games.
inline constexpr std::size_t kMaxWordBytes = 256;
inline constexpr std::size_t kMaxTagBytes = 1 << 16;
inline constexpr std::size_t kMaxCommentBytes = 1 << 20;
inline constexpr std::size_t kMaxGameBytes = 8 << 20;
inline constexpr std::size_t kMaxGameTokens = 200'000;  // Tags, moves, marks, comments and brackets together.
inline constexpr int kMaxNesting = 100;                 // Of variations.

struct Token {
  enum class Kind : std::uint8_t {
    tag,          // [Event "Final"], or a bare position, which is given as a FEN tag
    move_number,  // 12.  12...  12  (12)
    move,         // 11-15  10x17x26  c3-d4
    mark,         // !?  (!)
    glyph,        // $7, or a star that touches a move, whose `value` is "*"
    comment,      // {text}
    remark,       // From %, ; or # to the end of the line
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
  std::string value;  // Of a tag.
  std::size_t line = 0;
  int line_ends_before = 0;  // Since the last token, counted up to two.
  bool follows_a_blank = false;
  bool is_bare = false;  // A FEN that was written without its tag.

  // Whole or broken.
  [[nodiscard]] bool is_tag() const { return kind == Kind::tag || (kind == Kind::broken && text.starts_with('[')); }
};

}  // namespace damier::pdn
