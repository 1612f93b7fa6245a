#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/squares.hpp"

namespace damier::pdn {

// What one game may hold. A file may hold any number of games.
inline constexpr std::size_t kMaxTagBytes = 1 << 16;
inline constexpr std::size_t kMaxCommentBytes = 1 << 20;
inline constexpr std::size_t kMaxGameBytes = 8 << 20;
inline constexpr std::size_t kMaxGameTokens = 200'000;  // Tags, moves, marks, comments and brackets together.
inline constexpr int kMaxNesting = 100;                 // Of variations.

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

// The squares of a move token; none if one is off the board. Algebraic ones are read with Black at the bottom.
[[nodiscard]] std::vector<Square> squares_of(std::string_view move);
[[nodiscard]] bool is_algebraic(std::string_view move);

// Cuts text into tokens, holding no more of it than the longest token needs.
class Scanner {
 public:
  // Gives the next piece of the text, and an empty one at the end.
  using Source = std::function<std::string()>;

  explicit Scanner(Source source) : source_(std::move(source)) {}

  // The reference is good until the next call.
  [[nodiscard]] const Token& peek();
  Token take();

  // The shape of what follows the peeked token on its line.
  [[nodiscard]] Token::Kind kind_after_peeked();
  // Drops the peeked token and the rest of its line, up to any tag.
  void skip_line();

 private:
  [[nodiscard]] std::string_view ahead(std::size_t bytes);
  std::string_view advance(std::size_t bytes);
  [[nodiscard]] std::string_view rest_of_line(std::size_t max_bytes);

  void skip_blanks();
  void scan();
  void scan_tag();
  void scan_comment();

  Source source_;
  std::string buffer_;
  std::size_t at_ = 0;
  bool exhausted_ = false;
  std::size_t line_ = 1;
  Token token_;
  bool peeked_ = false;
  bool started_ = false;
};

}  // namespace damier::pdn
