#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/notation/pdn/token.hpp"
#include "engine/rules/squares.hpp"
#include "engine/support/text.hpp"

// What a piece of text looks like, before any rule of the game is asked. The signs that a word processor puts in
// for ASCII's are known both in UTF-8 and as the one byte that they are in a Windows file.
namespace damier::pdn {

// The kind and length of the token that the text starts with, which is in neither square brackets nor braces.
struct Shape {
  Token::Kind kind;
  std::size_t length;
  std::size_t counter = 0;  // Of the length, that which only numbers a list of positions.
};
[[nodiscard]] Shape shape_of(std::string_view text);

// The length of the counter of a list that the text starts with: "1. ", "1) ", "(1) " or "001 ".
[[nodiscard]] std::size_t counter_length(std::string_view text);

// It is read and written as a space.
[[nodiscard]] constexpr bool is_unprintable(char letter) {
  return is_control(letter) && letter != '\n' && letter != '\t';
}

// The length of the space, of any kind, that the text starts with. Books put commas and semicolons between moves, so
// they count.
[[nodiscard]] std::size_t blank_length(std::string_view text);

// Whether the rest of a line, from a # or ; that touches no token before it, is a comment. Books also put semicolons
// between moves, and # may mark a game's last move.
[[nodiscard]] bool is_remark(std::string_view rest, bool starts_line);

// The number in a move number's token; none for dots alone.
[[nodiscard]] std::optional<int> number_in(std::string_view move_number);

// The squares of a move token; none if one is off the board. Which side is at the bottom matters to algebraic ones.
[[nodiscard]] std::vector<Square> squares_of(std::string_view move, bool white_at_bottom = false);
[[nodiscard]] bool is_algebraic(std::string_view move);

// Whether the word is an evaluation sign, such as "±", or points to a note, as "---A" and "(a)" do.
[[nodiscard]] bool is_note(std::string_view word);
// Whether it is a word of a sentence. A letter alone may point to a note, but more often starts one.
[[nodiscard]] bool is_text(Token::Kind kind, std::string_view text);

// The standard form of a result in any of its spellings, such as "2-0" or "½-½".
[[nodiscard]] std::optional<std::string_view> standard_result(std::string_view text);

}  // namespace damier::pdn
