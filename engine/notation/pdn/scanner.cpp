#include "engine/notation/pdn/scanner.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <utility>

#include "engine/notation/fen.hpp"
#include "engine/notation/pdn/record.hpp"
#include "engine/support/text.hpp"

namespace damier::pdn {
namespace {

constexpr std::string_view kDigits = "0123456789";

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

  bool skip_square() {
    const std::string_view two = text.substr(at, 2);
    if (two.size() == 2 && two[0] >= 'a' && two[0] <= 'h' && two[1] >= '1' && two[1] <= '8') ++at;
    return skip_any(kDigits);
  }

  // Word processors make dashes of hyphens.
  bool skip_separator() {
    Cursor after = *this;
    after.skip_any(" \t");
    if (!after.skip({"-", "x", "X", ":", "×", "–", "—", "−", "‑"})) return false;
    after.skip_any(" \t\n");
    at = after.at;
    return true;
  }

  bool skip_dots() {
    const std::size_t before = at;
    while (skip({".", "…"})) continue;
    return at > before;
  }
};

std::size_t move_length(std::string_view text) {
  Cursor cursor{text};
  std::size_t length = 0;
  if (cursor.skip_square())
    while (cursor.skip_separator() && cursor.skip_square()) length = cursor.at;
  return length;
}

std::size_t draw_length(std::string_view text) {
  Cursor cursor{text};
  if (!cursor.skip({"1/2", "½"})) return 0;
  const std::size_t half = cursor.at;
  const bool is_pair = cursor.skip_separator() && cursor.skip({"1/2", "½"});
  const std::size_t length = is_pair ? cursor.at : half;
  return standard_result(text.substr(0, length)) ? length : 0;
}

std::size_t mark_length(std::string_view text) {
  Cursor cursor{text};
  const bool bracketed = cursor.skip({"("});
  return cursor.skip_any("!?") && (!bracketed || cursor.skip({")"})) ? cursor.at : 0;
}

std::size_t setup_length(std::string_view text) {
  if (!text.starts_with('/')) return 0;
  const std::size_t end = text.find_first_of("/\n", 1);
  return end != std::string_view::npos && text[end] == '/' ? end + 1 : 0;
}

// The length of the space, of any kind, that the text starts with. Books put commas between moves, so they count.
std::size_t blank_length(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<unsigned char>(text.front()) <= ' ' || text.front() == ',' || text.front() == ';') return 1;
  if (static_cast<unsigned char>(text.front()) < 0x80) return 0;
  Cursor cursor{text};
  cursor.skip({"\u00a0", "\u2002", "\u2003", "\u2009", "\u200b", "\u2028", "\u202f", "\u3000"});
  return cursor.at;
}

std::size_t word_length(std::string_view text) {
  constexpr std::string_view kStops = "(){[";
  std::size_t length = 1;
  while (length < text.size() && blank_length(text.substr(length)) == 0 && kStops.find(text[length]) == kStops.npos)
    ++length;
  return length;
}

// The kind and length of the token that the text starts with, which is neither a tag nor a comment.
struct Shape {
  Token::Kind kind;
  std::size_t length;
};
Shape shape_of(std::string_view text) {
  using enum Token::Kind;
  if (const std::size_t length = move_length(text)) {
    const bool may_be_result = text.front() <= '2' && text.substr(0, length).find('x') == std::string_view::npos;
    return {may_be_result && standard_result(text.substr(0, length)) ? result : move, length};
  }
  if (const std::size_t length = draw_length(text)) return {result, length};
  if (const std::size_t length = mark_length(text)) return {mark, length};
  if (const std::size_t length = setup_length(text)) return {setup, length};
  if (text.front() == '*') return {result, 1};
  if (text.front() == '(') return {open, 1};
  if (text.front() == ')') return {close, 1};
  if (Cursor cursor{text}; cursor.skip({"$"}) && cursor.skip_any(kDigits) && cursor.at <= 4) return {glyph, cursor.at};
  Cursor cursor{text};
  if (cursor.skip_any(kDigits)) cursor.skip_any(" ");
  if (cursor.skip_dots()) return {move_number, cursor.at};
  return {word, word_length(text)};
}

std::optional<Square> square_in_either_notation(std::string_view name) {
  if (!is_algebraic(name)) return square_named(name);
  const int file = name[0] - 'a', rank = name[1] - '1';
  if (name.size() > 2 || (file + rank) % 2 != 0) return std::nullopt;
  return square_at(4 * rank + 3 - file / 2);
}

constexpr std::size_t kMaxWordBytes = 256;
constexpr std::size_t kNowhere = std::string_view::npos;

// The start of a tag, up to its value. Typed by hand it may have curly quotes, single ones, or none.
struct TagOpening {
  std::string_view name;
  std::string_view closing_quote;
  std::size_t length;
};

std::size_t past_spaces(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(" \t", at), text.size());
}

bool is_unprintable(unsigned char letter) {
  return (letter < ' ' && letter != '\n' && letter != '\t') || letter == 0x7f;
}

bool is_name_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
         letter == '_';
}

std::optional<TagOpening> tag_opening(std::string_view text) {
  constexpr std::array<std::array<std::string_view, 2>, 4> kQuotes{{{"\"", "\""}, {"“", "”"}, {"„", "“"}, {"'", "'"}}};
  constexpr std::array<std::string_view, 9> kUsualNames{"Event", "Site",   "Date", "Round",   "Black",
                                                        "White", "Result", "FEN",  "GameType"};
  if (!text.starts_with('[')) return std::nullopt;
  text = text.substr(0, kMaxWordBytes);
  const std::size_t name_start = past_spaces(text, 1);
  std::size_t name_end = name_start;
  while (name_end < text.size() && is_name_letter(text[name_end])) ++name_end;
  const std::string_view name = text.substr(name_start, name_end - name_start);
  const std::size_t value_start = past_spaces(text, name_end);
  if (name.empty()) return std::nullopt;
  for (const auto& [opening, closing] : kQuotes)
    if (text.substr(value_start).starts_with(opening) && (opening != "'" || value_start > name_end))
      return TagOpening{name, closing, value_start + opening.size()};
  if (std::ranges::find(kUsualNames, name) != kUsualNames.end()) return TagOpening{name, "", value_start};
  return std::nullopt;
}

struct TagEnd {
  std::size_t value_end, length;
};

// A value ends at a quote with the bracket after it, which lets in quotes that nobody escaped. An escaped one will do
// if there is no other: [Site "C:\games\"].
std::optional<TagEnd> tag_end(std::string_view text, const TagOpening& opening) {
  std::optional<TagEnd> last_resort;
  bool escaped = false;
  for (std::size_t at = opening.length; at < text.size() && text[at] != '\n'; ++at) {
    if (text.substr(at).starts_with(opening.closing_quote)) {
      const std::size_t after = at + opening.closing_quote.size();
      const std::size_t bracket = opening.closing_quote.empty() ? after : past_spaces(text, after);
      if (text.substr(bracket).starts_with(']')) last_resort = TagEnd{at, bracket + 1};
      if (last_resort && last_resort->value_end == at && !escaped) break;
    }
    escaped = !escaped && text[at] == '\\';
  }
  return last_resort;
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\\\"") || text.substr(at).starts_with("\\\\")) ++at;
    plain += text[at];
  }
  return plain;
}

// The place of a comment's closing brace. One that was left open must not swallow the games after it, so it ends
// before a line of tags. It shows itself by running over that line to the end, or into another comment.
std::size_t comment_end(std::string_view text) {
  std::size_t tag_line = kNowhere;
  bool has_inner_brace = false;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '}') return at;
    has_inner_brace |= text[at] == '{';
    if (text[at] == '\n' && tag_line == kNowhere && tag_opening(text.substr(at + 1))) tag_line = at;
    if (has_inner_brace && tag_line != kNowhere) break;
  }
  return tag_line;
}

}  // namespace

std::vector<Square> squares_of(std::string_view move) {
  std::vector<Square> squares;
  Cursor cursor{move};
  do {
    const std::size_t from = cursor.at;
    cursor.skip_square();
    const auto square = square_in_either_notation(move.substr(from, cursor.at - from));
    if (!square) return {};
    squares.push_back(*square);
  } while (cursor.skip_separator());
  return squares;
}

bool is_algebraic(std::string_view move) { return move.front() >= 'a'; }

const Token& Scanner::peek() {
  if (!std::exchange(peeked_, true)) scan();
  return token_;
}

Token Scanner::take() {
  (void)peek();
  peeked_ = false;
  return std::move(token_);
}

Token::Kind Scanner::kind_after_peeked() {
  std::string_view rest = rest_of_line(kMaxWordBytes);
  while (const std::size_t length = blank_length(rest)) rest.remove_prefix(length);
  if (rest.empty()) return Token::Kind::end;
  return rest.starts_with('{') || rest.starts_with('%') ? Token::Kind::comment : shape_of(rest).kind;
}

void Scanner::skip_line() {
  peeked_ = false;
  for (std::string_view text; !(text = ahead(kMaxWordBytes)).empty();) {
    // In prose, only a tag with its quotes is taken for one.
    const auto opening = tag_opening(text);
    if (text.front() == '\n' || (opening && opening->closing_quote == "\"")) return;
    advance(std::min(text.find_first_of("[\n", 1), text.size()));
  }
}

std::string_view Scanner::ahead(std::size_t bytes) {
  if (!exhausted_ && buffer_.size() - at_ < bytes) {
    buffer_.erase(0, std::exchange(at_, 0));
    // Twice the need, so that what is left is moved seldom.
    while (!exhausted_ && buffer_.size() < 2 * bytes) {
      std::string piece = source_();
      std::ranges::replace_if(piece, is_unprintable, ' ');
      exhausted_ = piece.empty();
      buffer_ += piece;
    }
  }
  return std::string_view(buffer_).substr(at_, bytes);
}

// A token that is cut at a limit still ends with a whole character.
std::string_view Scanner::advance(std::size_t bytes) {
  while (at_ + bytes < buffer_.size() && (buffer_[at_ + bytes] & 0xc0) == 0x80) ++bytes;
  const std::string_view passed = std::string_view(buffer_).substr(at_, bytes);
  at_ += passed.size();
  line_ += static_cast<std::size_t>(std::ranges::count(passed, '\n'));
  return passed;
}

std::string_view Scanner::rest_of_line(std::size_t max_bytes) {
  const std::string_view text = ahead(max_bytes);
  return text.substr(0, text.find('\n'));
}

void Scanner::skip_blanks() {
  constexpr std::size_t kMaxBlankBytes = 3;
  const std::size_t line_before = line_;
  while (const std::size_t length = blank_length(ahead(kMaxBlankBytes))) {
    advance(length);
    token_.follows_a_blank = true;
  }
  token_.line = line_;
  token_.line_ends_before = std::exchange(started_, true) ? std::min(2, static_cast<int>(line_ - line_before)) : 2;
}

void Scanner::scan() {
  token_ = {};
  skip_blanks();
  const std::string_view text = ahead(kMaxWordBytes);
  if (text.empty()) return;
  if (tag_opening(text)) return scan_tag();
  if (text.front() == '{') return scan_comment();
  if (text.front() == '%') {
    token_.kind = Token::Kind::remark;
    token_.text = trim(advance(rest_of_line(kMaxCommentBytes).size()).substr(1));
    return;
  }
  const Shape shape = shape_of(text);
  token_.kind = shape.kind;
  token_.text = advance(shape.length);
  if (shape.kind == Token::Kind::result) token_.value = standard_result(token_.text).value_or("*");
}

void Scanner::scan_tag() {
  const std::string_view text = ahead(kMaxTagBytes);
  const TagOpening opening = *tag_opening(text);
  if (const auto end = tag_end(text, opening)) {
    token_.kind = Token::Kind::tag;
    token_.text = opening.name;
    token_.value = unescaped(text.substr(opening.length, end->value_end - opening.length));
    advance(end->length);
    return;
  }
  const std::string_view line = text.substr(0, text.find('\n'));
  token_.kind = Token::Kind::broken;
  token_.value = line.size() == kMaxTagBytes
                     ? fmt::format("the {} tag is longer than the limit of {} bytes", opening.name, kMaxTagBytes)
                     : fmt::format("the {} tag is not closed", opening.name);
  token_.text = advance(line.size());
  while (const std::size_t excess = rest_of_line(kMaxTagBytes).size()) advance(excess);
}

void Scanner::scan_comment() {
  const std::string_view text = ahead(kMaxCommentBytes + 2);
  const std::size_t end = comment_end(text);
  if (end != kNowhere && text[end] == '}') {
    token_.kind = Token::Kind::comment;
    token_.text = trim(advance(end + 1).substr(1, end - 1));
    return;
  }
  token_.kind = Token::Kind::broken;
  token_.value = end == kNowhere && text.size() > kMaxCommentBytes + 1
                     ? fmt::format("a comment is longer than the limit of {} bytes", kMaxCommentBytes)
                     : "a comment is not closed";
  token_.text = advance(std::min(end, text.size()));
}

}  // namespace damier::pdn
