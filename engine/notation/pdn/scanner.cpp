#include "engine/notation/pdn/scanner.hpp"

#include <algorithm>
#include <utility>

#include "engine/notation/pdn/shapes.hpp"
#include "engine/notation/pdn/tag_text.hpp"

namespace damier::pdn {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

// The place of a comment's closing brace. One that was left open must not swallow the games after it, so it ends
// before a line of tags. It shows itself by running over that line to the end, or into another comment.
std::size_t comment_end(std::string_view text) {
  std::size_t tag_line = kNowhere;
  bool has_inner_brace = false;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '}') return at;
    has_inner_brace |= text[at] == '{';
    if (text[at] == '\n' && tag_line == kNowhere && read_tag(text.substr(at + 1))) tag_line = at;
    if (has_inner_brace && tag_line != kNowhere) break;
  }
  return tag_line;
}

}  // namespace

Scanner::Source Scanner::source_of(std::string_view text) {
  return [text]() mutable {
    const std::string_view piece = text.substr(0, 1 << 16);
    text.remove_prefix(piece.size());
    return std::string(piece);
  };
}

Token Scanner::take() {
  static_cast<void>(peek());
  Token token = std::move(peeked_.front());
  peeked_.erase(peeked_.begin());
  return token;
}

// Reads twice the need, so that what is left is moved seldom.
void Scanner::refill(std::size_t bytes) {
  buffer_.erase(0, std::exchange(at_, 0));
  while (!exhausted_ && buffer_.size() < 2 * bytes) {
    std::string piece = source_();
    std::ranges::replace_if(piece, is_unprintable, ' ');
    exhausted_ = piece.empty();
    buffer_ += piece;
  }
}

std::string_view Scanner::advance(std::size_t bytes) {
  const std::string_view passed = std::string_view(buffer_).substr(at_, bytes);
  at_ += passed.size();
  line_ += static_cast<std::size_t>(std::ranges::count(passed, '\n'));
  return passed;
}

std::string_view Scanner::rest_of_line(std::size_t max_bytes) {
  const std::string_view text = ahead(max_bytes);
  return text.substr(0, text.find('\n'));
}

void Scanner::scan(Token& token) {
  if (skip_blanks(token)) {
    token.kind = Token::Kind::remark;
    token.text = trim(advance(rest_of_line(kMaxCommentBytes).size()).substr(1));
  } else if (ahead(1) == "{") {
    scan_comment(token);
  } else if (!ahead(1).empty() && !scan_tag(token)) {
    scan_shape(token);
  }
  last_kind_ = token.kind;
}

// Stops at a token or at a remark, and says whether it is the latter.
bool Scanner::skip_blanks(Token& token) {
  constexpr std::size_t kMaxBlankBytes = 3;
  const std::size_t line_before = line_;
  const bool is_first = last_kind_ == Token::Kind::end;
  bool is_at_remark = false;
  for (std::string_view text; !(text = ahead(kMaxBlankBytes)).empty(); token.follows_a_blank = true) {
    const std::size_t length = blank_length(text);
    const bool starts_line = line_ > line_before || is_first;
    const bool may_be_remark = (text.front() == '#' || text.front() == ';') && (starts_line || token.follows_a_blank);
    is_at_remark = text.front() == '%' || (may_be_remark && is_remark(rest_of_line(kMaxWordBytes), starts_line));
    if (length == 0 || is_at_remark) break;
    advance(length);
  }
  token.line = line_;
  token.line_ends_before = is_first ? 2 : static_cast<int>(std::min<std::size_t>(2, line_ - line_before));
  return is_at_remark;
}

void Scanner::scan_shape(Token& token) {
  using enum Token::Kind;
  const Shape shape = shape_of(ahead(kMaxWordBytes));
  token.kind = shape.kind;
  token.text = advance(shape.length).substr(shape.counter);
  token.is_bare = shape.kind == tag;
  if (token.is_bare) token.value = std::exchange(token.text, "FEN");
  // "22-17*" marks the only move that holds.
  if (token.text == "*" && !token.follows_a_blank && (last_kind_ == move || last_kind_ == mark)) {
    token.kind = glyph;
    token.value = std::exchange(token.text, "$7");
  }
}

bool Scanner::scan_tag(Token& token) {
  if (ahead(1) != "[") return false;
  const std::string_view text = ahead(kMaxTagBytes);
  // In a sentence, "[White to move]" is no tag.
  const bool is_among_tags =
      token.line_ends_before > 0 || last_kind_ == Token::Kind::tag || last_kind_ == Token::Kind::result;
  std::optional<WrittenTag> found = read_tag(text, !is_among_tags);
  if (!found) return false;
  auto& [name, value] = found->tag;
  if (found->length > 0) {
    token.kind = Token::Kind::tag;
    token.text = std::move(name);
    token.value = std::move(value);
    advance(found->length);
    return true;
  }
  const std::string_view line = text.substr(0, text.find('\n'));
  token.kind = Token::Kind::broken;
  token.value = line.size() == kMaxTagBytes
                    ? fmt::format("the {} tag is longer than the limit of {} bytes", name, kMaxTagBytes)
                    : fmt::format("the {} tag is not closed", name);
  token.text = advance(line.size());
  while (const std::size_t excess = rest_of_line(kMaxTagBytes).size()) advance(excess);
  return true;
}

void Scanner::scan_comment(Token& token) {
  const std::string_view text = ahead(kMaxCommentBytes + 2);
  const std::size_t end = comment_end(text);
  if (end != kNowhere && text[end] == '}') {
    token.kind = Token::Kind::comment;
    token.text = trim(advance(end + 1).substr(1, end - 1));
    return;
  }
  token.kind = Token::Kind::broken;
  token.value = end == kNowhere && text.size() > kMaxCommentBytes + 1
                    ? fmt::format("a comment is longer than the limit of {} bytes", kMaxCommentBytes)
                    : "a comment is not closed";
  token.text = advance(std::min(end, text.size()));
}

}  // namespace damier::pdn
