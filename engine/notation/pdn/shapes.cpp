#include "engine/notation/pdn/shapes.hpp"

#include <algorithm>
#include <initializer_list>

#include "engine/notation/fen.hpp"

namespace damier::pdn {
namespace {

bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

// Steps over the start of a text. Each call says whether it moved.
struct Cursor {
  std::string_view text;
  std::size_t at = 0;

  bool skip(std::initializer_list<std::string_view> choices) {
    for (const std::string_view choice : choices)
      if (text.substr(at).starts_with(choice)) {
        at += choice.size();
        return true;
      }
    return false;
  }

  bool skip_any(std::string_view letters) {
    const std::size_t before = at;
    at = std::min(text.find_first_not_of(letters, at), text.size());
    return at > before;
  }

  bool skip_digits() {
    const std::size_t before = at;
    while (at < text.size() && is_digit(text[at])) ++at;
    return at > before;
  }

  [[nodiscard]] bool is_at_algebraic_square() const { return is_algebraic_square(text.substr(at, 2)); }

  bool skip_square() {
    if (is_at_algebraic_square()) ++at;
    return skip_digits();
  }

  bool skip_dash() { return skip({"-", "–", "—", "−", "‑", "\x96", "\x97"}); }

  bool skip_separator() {
    Cursor after = *this;
    after.skip_any(" \t");
    if (!after.skip_dash() && !after.skip({"x", "X", ":", "×", "\xd7"})) return false;
    after.skip_any(" \t\n");
    at = after.at;
    return true;
  }

  // Algebraic squares need nothing between them: "c3d4".
  bool skip_to_next_square() { return skip_separator() || (is_algebraic(text) && is_at_algebraic_square()); }

  bool skip_dots() {
    const std::size_t before = at;
    while (skip({".", "…", "\x85"})) continue;
    return at > before;
  }

  bool skip_half() { return skip({"1/2", "½", "\xbd"}); }
};

std::size_t move_length(std::string_view text) {
  Cursor cursor{text};
  std::size_t length = 0;
  if (cursor.skip_square())
    while (cursor.skip_to_next_square() && cursor.skip_square()) length = cursor.at;
  return length;
}

// "1/2-1/2", "½-½", or a half alone.
std::size_t draw_length(std::string_view text) {
  Cursor cursor{text};
  if (!cursor.skip_half()) return 0;
  const std::size_t half = cursor.at;
  return cursor.skip_separator() && cursor.skip_half() ? cursor.at : half;
}

Token::Kind kind_of_move(std::string_view text) {
  return text.front() <= '2' && standard_result(text) ? Token::Kind::result : Token::Kind::move;
}

std::size_t mark_length(std::string_view text) {
  Cursor cursor{text};
  const bool bracketed = cursor.skip({"("});
  return cursor.skip_any("!?") && (!bracketed || cursor.skip({")"})) ? cursor.at : 0;
}

// "1." and "1...", which is also typed "1. ...".
std::size_t move_number_length(std::string_view text) {
  Cursor cursor{text};
  if (cursor.skip_digits()) cursor.skip_any(" ");
  std::size_t length = 0;
  for (; cursor.skip_dots(); cursor.skip_any(" \t")) length = cursor.at;
  return length;
}

// Printed books have "1", "(1)" or "1)". Only the move after it tells such a number from a mistyped move.
std::size_t printed_number_length(std::string_view text) {
  constexpr int kMaxPrintedNumber = 999;  // A greater one is a year.
  Cursor cursor{text};
  const bool is_bracketed = cursor.skip({"("});
  if (!cursor.skip_digits() || number_in(text.substr(0, cursor.at)) > kMaxPrintedNumber) return 0;
  if (!cursor.skip({")"}) && is_bracketed) return 0;
  cursor.skip_dots();
  const std::size_t length = cursor.at;
  while (const std::size_t blank = blank_length(text.substr(cursor.at))) cursor.at += blank;
  const std::string_view next = text.substr(cursor.at, move_length(text.substr(cursor.at)));
  return !next.empty() && kind_of_move(next) == Token::Kind::move ? length : 0;
}

// A FEN is known by its start, "W:W18" or "B::", so that a fault in the rest is reported. It may have spaces beside
// its colons and commas.
std::size_t position_length(std::string_view text) {
  Cursor cursor{text};
  const auto skip_spaced = [&](std::initializer_list<std::string_view> choices) {
    const bool is_there = cursor.skip(choices);
    if (is_there) cursor.skip_any(" ");
    return is_there;
  };
  cursor.skip({"\""});
  if (!skip_spaced({"B", "W", "b", "w", "?"}) || !skip_spaced({":"})) return 0;
  const bool has_list = skip_spaced({"B", "W", "b", "w"});
  skip_spaced({"K", "k"});
  if (!cursor.skip({":"}) && !(has_list && cursor.skip_square())) return 0;
  const std::string_view line = text.substr(0, text.find_first_of("\n{[(*#;%"));
  for (std::size_t blank = cursor.at; (blank = line.find_first_of(" \t", blank)) != line.npos;) {
    const std::size_t next = line.find_first_not_of(" \t", blank);
    const bool is_inside = std::string_view(":,BWKbwk").find(line[blank - 1]) != line.npos ||
                           (next != line.npos && (line[next] == ':' || line[next] == ','));
    if (!is_inside) return blank;
    blank = next;
  }
  return line.size();
}

// "$7", with as many digits as an int holds.
std::size_t glyph_length(std::string_view text) {
  Cursor cursor{text};
  return cursor.skip({"$"}) && cursor.skip_digits() && cursor.at <= 10 ? cursor.at : 0;
}

// "(A)" or "[A]".
bool starts_with_bracketed_letter(std::string_view text) {
  return text.size() >= 3 && is_letter(text[1]) &&
         ((text[0] == '(' && text[2] == ')') || (text[0] == '[' && text[2] == ']'));
}

std::size_t setup_length(std::string_view text) {
  if (!text.starts_with('/')) return 0;
  const std::size_t end = text.find_first_of("/\n", 1);
  return end != std::string_view::npos && text[end] == '/' ? end + 1 : 0;
}

// The last byte of a letter in UTF-8 may be that of a no-break space in a Windows file.
std::size_t word_length(std::string_view text) {
  constexpr std::string_view kStops = "(){[";
  const auto is_blank = [&](std::size_t at) {
    return blank_length(text.substr(at)) > 0 && (text[at] != '\xa0' || is_ascii(text[at - 1]));
  };
  std::size_t length = 1;
  while (length < text.size() && !is_blank(length) && kStops.find(text[length]) == kStops.npos) ++length;
  if (length < kMaxWordBytes) return length;
  // A word that is cut at the limit ends before a character of UTF-8, not inside it.
  for (--length; length > kMaxWordBytes - 4 && (text[length] & 0xc0) == 0x80;) --length;
  return length;
}

}  // namespace

Shape shape_of(std::string_view text) {
  using enum Token::Kind;
  if (const std::size_t length = move_length(text)) return {kind_of_move(text.substr(0, length)), length};
  const std::size_t counter = counter_length(text);
  if (const std::size_t length = position_length(text.substr(counter))) return {tag, counter + length, counter};
  if (const std::size_t length = move_number_length(text)) return {move_number, length};
  if (const std::size_t length = draw_length(text)) return {result, length};
  if (const std::size_t length = printed_number_length(text)) return {move_number, length};
  if (const std::size_t length = mark_length(text)) return {mark, length};
  if (const std::size_t length = setup_length(text)) return {setup, length};
  if (starts_with_bracketed_letter(text)) return {word, 3};
  if (text.front() == '*') return {result, 1};
  if (text.front() == '(') return {open, 1};
  if (text.front() == ')') return {close, 1};
  if (const std::size_t length = glyph_length(text)) return {glyph, length};
  return {word, word_length(text)};
}

std::size_t counter_length(std::string_view text) {
  Cursor cursor{text};
  cursor.skip({"("});
  return cursor.skip_digits() && cursor.skip_any(".) \t") ? cursor.at : 0;
}

std::size_t blank_length(std::string_view text) {
  if (text.empty()) return 0;
  if (is_ascii(text.front())) return text.front() <= ' ' || text.front() == ',' || text.front() == ';' ? 1 : 0;
  Cursor cursor{text};
  cursor.skip({"\u00a0", "\u2002", "\u2003", "\u2009", "\u200b", "\u2028", "\u202f", "\u3000", "\xa0"});
  return cursor.at;
}

bool is_remark(std::string_view rest, bool starts_line) {
  const char sign = rest.front();
  rest = trim(rest.substr(1));
  if (sign == '#') return !standard_result(rest);
  if (starts_line) return rest.find_first_not_of(";, \t") != rest.npos;
  for (rest = rest.substr(0, rest.find_first_of(";{")); !rest.empty();) {
    const Shape shape = blank_length(rest) > 0 ? Shape{Token::Kind::end, blank_length(rest)} : shape_of(rest);
    if (is_text(shape.kind, rest.substr(0, shape.length))) return true;
    rest.remove_prefix(shape.length);
  }
  return false;
}

std::optional<int> number_in(std::string_view move_number) {
  constexpr int kBeyondAnyGame = 99'999'999;
  std::optional<int> number;
  for (const char letter : move_number)
    if (is_digit(letter)) number = std::min(10 * number.value_or(0) + (letter - '0'), kBeyondAnyGame);
  return number;
}

std::vector<Square> squares_of(std::string_view move, bool white_at_bottom) {
  std::vector<Square> squares;
  Cursor cursor{move};
  do {
    const std::size_t from = cursor.at;
    cursor.skip_square();
    const auto square = square_in_either_notation(move.substr(from, cursor.at - from));
    if (!square) return {};
    squares.push_back(white_at_bottom && is_algebraic(move) ? rotated(*square) : *square);
  } while (cursor.skip_to_next_square());
  return squares;
}

bool is_algebraic(std::string_view move) { return move.front() >= 'a'; }

bool is_note(std::string_view word) {
  if (word.size() > 1 && word.ends_with('.')) word.remove_suffix(1);
  if (word.size() == 3 && starts_with_bracketed_letter(word)) return true;

  Cursor sign{word};
  while (sign.skip({"=", "+", "-", "−", "/", "±", "∓", "⩲", "⩱", "∞", "□", "\xb1"})) continue;
  // Dashes alone stand for a move that is not known.
  if (sign.at == word.size()) return word.find_first_not_of("-/") != word.npos && word != "−";

  Cursor dashes{word};
  while (dashes.skip_dash()) continue;
  const std::string_view label = word.substr(dashes.at);
  if (label.size() == 1 && is_letter(label.front())) return dashes.at > 0 || (label != "x" && label != "X");
  return dashes.at > 0 && word.substr(0, dashes.at) != "-" && (label.size() == 1 || label.size() == 2);
}

bool is_text(Token::Kind kind, std::string_view text) {
  return kind == Token::Kind::word && (!is_note(text) || (text.size() == 1 && is_letter(text.front())));
}

std::optional<std::string_view> standard_result(std::string_view text) {
  text = trim(text);
  if (text == "*") return "*";
  if (text.empty()) return std::nullopt;
  if (draw_length(text) == text.size()) return "1/2-1/2";
  Cursor cursor{text, 1};
  cursor.skip_any(" \t");
  if (!cursor.skip_dash()) return std::nullopt;
  const std::string_view second = trim(text.substr(cursor.at));
  if (second == "0" && (text[0] == '1' || text[0] == '2')) return "1-0";
  if (text[0] == '0' && (second == "1" || second == "2")) return "0-1";
  if (text[0] == '1' && second == "1") return "1/2-1/2";
  if (text[0] == '0' && second == "0") return "0-0";
  return std::nullopt;
}

}  // namespace damier::pdn
