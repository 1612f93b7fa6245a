#include "engine/notation/pdn/reader.hpp"

#include <memory>
#include <set>
#include <utility>

#include "engine/storage/text_file.hpp"

namespace damier::pdn {
namespace {

bool is_tag(const Token& token) {
  return token.kind == Token::Kind::tag || (token.kind == Token::Kind::broken && token.text.starts_with('['));
}

// Collects the tokens of one game, and knows where it ends when no result says so.
class GameCollector {
 public:
  [[nodiscard]] bool belongs_to_next_game(const Token& token) const {
    if (is_tag(token)) return past_tags_ || repeats_tags_after_a_gap(token) || gives_another_position(token);
    const bool restarts_numbering = token.kind == Token::Kind::move_number && token.text == "1.";
    return restarts_numbering && token.line_ends_before > 0 && depth_ == 0 && moves_since_setup_ >= 2;
  }

  // Says whether the game goes on.
  bool add(Token token) {
    using enum Token::Kind;
    // "22-17*" marks the only move that holds.
    if (token.kind == result && token.text == "*" && !token.follows_a_blank && last_kind_ == move) {
      token = {.kind = glyph, .text = "$7", .value = "*", .line = token.line};
    } else if (token.kind == result && depth_ == 0) {
      terminator_ = token.value;
      return false;
    }
    note(token);
    keep(std::move(token));
    return true;
  }

  [[nodiscard]] Replayed finish(std::vector<Token> closing_comments) && {
    const bool ends_in_star =
        !tokens_.empty() && tokens_.back().kind == Token::Kind::glyph && tokens_.back().value == "*";
    if (terminator_.empty() && ends_in_star) tokens_.pop_back();
    Replayed game = replay(tokens_);
    if (excess_) game.faults.push_back(*excess_);
    for (Token& comment : closing_comments) game.record.line.add_comment(std::move(comment.text));
    const std::string_view tagged = trim(game.record.tag("Result"));
    if (!terminator_.empty() && terminator_ != "*" && (tagged.empty() || tagged == "*" || tagged == "?"))
      game.record.set_tag("Result", terminator_);
    return game;
  }

 private:
  // Games of tags alone may have only a comment or an empty line between them; but every line of a double-spaced file
  // has the latter.
  [[nodiscard]] bool repeats_tags_after_a_gap(const Token& tag) const {
    const bool after_a_gap = last_kind_ == Token::Kind::comment || (tag.line_ends_before > 1 && !double_spaced_);
    return after_a_gap && tag_names_.contains(tag.text);
  }

  [[nodiscard]] bool gives_another_position(const Token& tag) const {
    return !fen_.empty() && lower_case(tag.text) == "fen" && tag.value != fen_;
  }

  void note(const Token& token) {
    using enum Token::Kind;
    last_kind_ = token.kind;
    if (token.kind == tag && !excess_) {
      double_spaced_ = !tag_names_.empty() && token.line_ends_before > 1;
      tag_names_.insert(token.text);
      if (lower_case(token.text) == "fen") fen_ = token.value;
    }
    past_tags_ |= !is_tag(token) && token.kind != comment && token.kind != remark;
    if (token.kind == open) ++depth_;
    if (token.kind == close && depth_ > 0) --depth_;
    if (token.kind == move) ++moves_since_setup_;
    if (token.kind == setup) moves_since_setup_ = 0;
  }

  void keep(Token token) {
    if (excess_) return;
    bytes_ += token.text.size() + token.value.size();
    if (bytes_ > kMaxGameBytes)
      excess_ = {token.line, fmt::format("the game is longer than the limit of {} bytes", kMaxGameBytes)};
    else if (tokens_.size() == kMaxGameTokens)
      excess_ = {token.line, fmt::format("the game is longer than the limit of {} items", kMaxGameTokens)};
    else
      tokens_.push_back(std::move(token));
  }

  std::vector<Token> tokens_;
  std::size_t bytes_ = 0;
  std::optional<Fault> excess_;
  std::string terminator_, fen_;
  std::set<std::string> tag_names_;
  Token::Kind last_kind_ = Token::Kind::end;
  std::size_t depth_ = 0, moves_since_setup_ = 0;
  bool past_tags_ = false, double_spaced_ = false;
};

// Keeps a comment that stands between games, and says whether there was room.
bool keep_loose_comment(std::vector<Token>& comments, Token comment) {
  constexpr std::size_t kMaxLooseComments = 1000;
  std::size_t bytes = comment.text.size();
  if (comments.size() == kMaxLooseComments) return false;
  for (const Token& kept : comments) bytes += kept.text.size();
  if (bytes > kMaxCommentBytes) return false;
  comments.push_back(std::move(comment));
  return true;
}

Scanner::Source source_of(const Path& path) {
  const auto file = naming_file(path, [&] { return std::make_shared<TextFile>(path); });
  return [file, path] { return naming_file(path, [&] { return file->read(); }); };
}

Scanner::Source source_of(const std::string& name, std::string_view bytes) {
  return [text = naming_file(name, [&] { return decode_text(bytes); })]() mutable { return std::exchange(text, ""); };
}

}  // namespace

Reader::Reader(const Path& file) : name_(file.string()), scanner_(source_of(file)) {}

Reader::Reader(std::string name, std::string_view bytes) : name_(std::move(name)), scanner_(source_of(name_, bytes)) {}

// A game starts with a tag, or with a line that reads as moves. A title such as "11-15 openings" does not.
bool Reader::find_game() {
  using enum Token::Kind;
  for (;;) {
    const Token& token = scanner_.peek();
    if (token.kind == end) return false;
    if (is_tag(token) || token.kind == broken) return true;
    if (token.kind == comment) {
      if (!keep_loose_comment(leading_comments_, scanner_.take())) ++skipped_lines_;
      continue;
    }
    const Token::Kind following = scanner_.kind_after_peeked();
    if (token.kind == move_number && following == move) return true;
    if (token.kind == move && following != word && !squares_of(token.text).empty()) return true;
    if (token.kind == setup && lower_case(token.text).starts_with("/fen")) return true;
    if (token.kind == result && following != word) {  // As in "1-0 *".
      scanner_.take();
      continue;
    }
    ++skipped_lines_;
    scanner_.skip_line();
  }
}

std::optional<Entry> Reader::next() {
  if (!find_game()) {
    if (games_ == 0 && (skipped_lines_ > 0 || !leading_comments_.empty()))
      throw Error("{}: not PDN: no line starts with a tag or a move", name_);
    return std::nullopt;
  }
  GameCollector collector;
  for (Token& comment : std::exchange(leading_comments_, {})) collector.add(std::move(comment));
  while (scanner_.peek().kind != Token::Kind::end && !collector.belongs_to_next_game(scanner_.peek()))
    if (!collector.add(scanner_.take())) break;

  // A comment after the result is this game's, unless an empty line sets it apart and another game follows.
  std::vector<Token> closing_comments;
  while (scanner_.peek().kind == Token::Kind::comment && scanner_.peek().line_ends_before < 2)
    if (!keep_loose_comment(closing_comments, scanner_.take())) ++skipped_lines_;
  if (!find_game())
    for (Token& comment : std::exchange(leading_comments_, {})) closing_comments.push_back(std::move(comment));

  Replayed game = std::move(collector).finish(std::move(closing_comments));
  Entry entry{std::move(game.record), ++games_};
  for (const Fault& fault : game.faults)
    entry.errors.push_back(fmt::format("{}:{}: game {}: {}", name_, fault.line, entry.number, fault.message));
  return entry;
}

std::optional<std::string> Reader::note() const {
  if (skipped_lines_ == 0) return std::nullopt;
  return fmt::format("{}: left out {}{} of text outside any game", name_, skipped_lines_,
                     skipped_lines_ == 1 ? " line" : " lines");
}

}  // namespace damier::pdn
