#include "engine/notation/pdn/writer.hpp"

#include <algorithm>
#include <utility>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"

namespace damier::pdn {
namespace {

bool is_control(char letter) { return static_cast<unsigned char>(letter) < ' ' || letter == '\x7f'; }

std::string tag_text(const Tag& tag) {
  std::string value;
  for (const char letter : tag.value) {
    if (letter == '"' || letter == '\\') value += '\\';
    value += is_control(letter) ? ' ' : letter;
  }
  return fmt::format("[{} \"{}\"]\n", tag.name, value);
}

std::string comment_text(std::string_view comment) {
  const bool has_closing_brace = comment.find('}') != std::string_view::npos;
  std::string text;
  for (char letter : comment) {
    if (has_closing_brace && (letter == '{' || letter == '}')) letter = letter == '{' ? '(' : ')';
    // Programs that go by the first character of a line would see a tag or a line comment.
    if (text.ends_with('\n') && (letter == '[' || letter == '%')) text += ' ';
    text += is_control(letter) && letter != '\n' && letter != '\t' ? ' ' : letter;
  }
  return fmt::format("{{{}}}", trim(text));
}

std::vector<Tag> complete_tags(Record record) {
  if (record.tag("Result").empty()) record.set_result(std::nullopt);
  // Without the tag, PDN means the game on the 10x10 board.
  if (record.tag("GameType").empty()) record.set_tag("GameType", "21");
  if (record.start != Position::start()) record.set_tag("FEN", "");
  for (Tag& tag : record.tags)
    if (lower_case(tag.name) == "fen") tag = {"FEN", to_fen(record.start)};
  return std::move(record.tags);
}

// Lines are broken between words only, so a comment keeps its own shape.
class MoveSection {
 public:
  void add_line(const Line& line, Position position, int move_number) {
    add_comments(line.preface);
    bool interrupted = true;
    for (const Ply& ply : line.plies) {
      if (ply.setup) {
        position = *ply.setup;
        add(fmt::format("/FEN \"{}\"/", to_fen(position)));
      }
      const bool is_black = position.side == Colour::black;
      const std::string label =
          is_black || interrupted ? fmt::format("{}{}", move_number, is_black ? ". " : "... ") : "";
      add(fmt::format("{}{}{}", label, to_text(ply.move), ply.mark));
      for (const int glyph : ply.glyphs) add(fmt::format("${}", glyph));
      add_comments(ply.comments);
      for (const Line& variation : ply.variations) add_variation(variation, position, move_number);
      interrupted = !ply.variations.empty();
      position = position.after(ply.move);
      if (!is_black) ++move_number;
    }
  }

  [[nodiscard]] std::string finished() {
    add("*");
    return text_ + "\n\n";
  }

 private:
  void add_variation(const Line& variation, const Position& position, int move_number) {
    opening_brackets_ += '(';
    add_line(variation, position, move_number);
    if (!opening_brackets_.empty()) add("");
    text_ += ')';
    ++column_;
    add_comments(variation.postscript);
  }

  void add_comments(const std::vector<std::string>& comments) {
    for (const std::string& comment : comments) add(comment_text(comment));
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
    const std::size_t line_end = word.rfind('\n');
    column_ = line_end == std::string::npos ? column_ + word.size() : word.size() - line_end - 1;
  }

  std::string text_, opening_brackets_;
  std::size_t column_ = 0;
};

}  // namespace

std::string to_pdn(const Record& record) {
  std::string text;
  for (const Tag& tag : complete_tags({.tags = record.tags, .start = record.start})) text += tag_text(tag);
  MoveSection moves;
  moves.add_line(record.line, record.start, 1);
  return fmt::format("{}\n{}", text, moves.finished());
}

}  // namespace damier::pdn
