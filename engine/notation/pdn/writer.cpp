#include "engine/notation/pdn/writer.hpp"

#include <algorithm>
#include <utility>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/checkerboard.hpp"
#include "engine/notation/pdn/scanner.hpp"
#include "engine/notation/pdn/shapes.hpp"

namespace damier::pdn {
namespace {

std::string comment_text(std::string comment, bool is_in_variation) {
  if (comment.find('}') != std::string::npos) {
    std::ranges::replace(comment, '{', '(');
    std::ranges::replace(comment, '}', ')');
  }
  if (is_in_variation) comment = checkerboard::comment_for_variation(std::move(comment));
  std::string text;
  for (const char letter : comment) {
    // Programs that go by the first character of a line would see a tag or a line comment.
    if (text.ends_with('\n') && (letter == '[' || letter == '%')) text += ' ';
    text += is_unprintable(letter) ? ' ' : letter;
  }
  return fmt::format("{{{}}}", trim(text));
}

// A move has one mark, which is all in brackets or has none.
std::string mark_text(std::string_view mark) {
  std::string signs(mark);
  std::erase_if(signs, [](char sign) { return sign != '!' && sign != '?'; });
  const std::string bracketed = fmt::format("({})", signs);
  return !signs.empty() && mark == bracketed ? bracketed : signs;
}

std::vector<Tag> complete_tags(const Record& game) {
  Record record{.tags = game.tags};
  if (record.tag("Result").empty()) record.set_result(std::nullopt);
  // Without the tag, PDN means the game on the 10x10 board. Its long form also says how the moves are written.
  if (record.tag("GameType") != "21,B,8,8,N1,0") record.set_tag("GameType", "21");
  std::string fen = to_fen(game.start);
  if (game.has_unknown_turn() && game.start.side == Colour::black) fen[0] = '?';
  if (game.start != Position::start()) record.set_tag("FEN", "");
  for (Tag& tag : record.tags)
    if (lower_case(tag.name) == "fen") tag.value = fen;
  return std::move(record.tags);
}

// Lines are broken between words only, so a comment keeps its own shape.
class MoveSection {
 public:
  void add_line(const Line& line, Position position, int move_number) {
    add_comments(line.preface);
    bool interrupted = true;
    for (const Ply& ply : line.plies) {
      reopen_variation();
      if (ply.setup) {
        position = *ply.setup;
        add(fmt::format("/FEN \"{}\"/", to_fen(position)));
      }
      const bool is_black = position.side == Colour::black;
      const std::string label =
          is_black || interrupted ? fmt::format("{}{}", move_number, is_black ? ". " : "... ") : "";
      add(fmt::format("{}{}{}", label, to_text(ply.move), mark_text(ply.mark)));
      for (const int glyph : ply.glyphs) add(fmt::format("${}", glyph));
      const bool has_comment_last = depth_ == 0 && checkerboard::has_comment_last(ply);
      if (!has_comment_last) add_comments(checkerboard::joined(ply.comments));
      for (const Line& variation : ply.variations) add_variation(variation, position, move_number);
      if (has_comment_last) add_comments(checkerboard::joined(ply.comments));
      interrupted = !ply.variations.empty();
      position = position.after(ply.move);
      if (!is_black) ++move_number;
    }
  }

  [[nodiscard]] std::string finished() {
    add("*");
    return checkerboard::without_false_tags(text_) + "\n\n";
  }

 private:
  void add_variation(const Line& variation, const Position& position, int move_number) {
    opening_brackets_ += '(';
    ++depth_;
    seems_closed_ = false;
    add_line(variation, position, move_number);
    if (!opening_brackets_.empty()) add("{}");  // The grammar has no empty variation.
    text_ += ')';
    ++column_;
    seems_closed_ = --depth_ > 0;
    add_comments(variation.postscript);
  }

  void reopen_variation() {
    if (!std::exchange(seems_closed_, false)) return;
    text_ += fmt::format("\n%{}\n", checkerboard::kReopening);
    column_ = 0;
  }

  void add_comments(const std::vector<std::string>& comments) {
    for (const std::string& comment : comments) add(comment_text(comment, depth_ > 0));
  }

  void add(std::string_view bare_word) {
    constexpr std::size_t kWidth = 79;
    const std::string word = std::exchange(opening_brackets_, "").append(bare_word);
    if (column_ > 0) {
      const bool fits = column_ + 1 + std::min(word.size(), word.find('\n')) <= kWidth;
      text_ += fits ? ' ' : '\n';
      column_ = fits ? column_ + 1 : 0;
    }
    text_ += word;
    seems_closed_ |= depth_ > 0 && word.find(')') != std::string::npos;
    const std::size_t line_end = word.rfind('\n');
    column_ = line_end == std::string::npos ? column_ + word.size() : word.size() - line_end - 1;
  }

  std::string text_, opening_brackets_;
  std::size_t column_ = 0;
  int depth_ = 0;
  bool seems_closed_ = false;  // To CheckerBoard, the variation that is being written has ended.
};

bool ends_in_result(std::string_view line) {
  Token::Kind last = Token::Kind::end;
  for (Scanner scanner(Scanner::source_of(line)); scanner.peek().kind != Token::Kind::end;) last = scanner.take().kind;
  return last == Token::Kind::result;
}

}  // namespace

std::string to_pdn(const Record& record) {
  MoveSection moves;
  moves.add_line(record.line, record.start, 1);
  return fmt::format("{}\n{}", checkerboard::tags_text(complete_tags(record)), moves.finished());
}

std::string separator_after(std::string last_text) {
  std::erase(last_text, '\r');
  const std::string_view text = trim(last_text);
  if (!text.empty() && !text.ends_with('*') && !ends_in_result(text.substr(text.rfind('\n') + 1)))
    return last_text.ends_with('\n') ? "*\n\n" : "\n*\n\n";
  return last_text.empty() || last_text.ends_with("\n\n") ? "" : last_text.ends_with('\n') ? "\n" : "\n\n";
}

}  // namespace damier::pdn
