#include "engine/notation/pdn/reader.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <set>
#include <utility>

#include "engine/notation/pdn/header.hpp"
#include "engine/notation/pdn/shapes.hpp"
#include "engine/storage/text_file.hpp"

namespace damier::pdn {
namespace {

// "1.", "01." or "(1)", but not "1...".
bool is_first_move_number(const Token& token) {
  return token.kind == Token::Kind::move_number && number_in(token.text) == 1 &&
         token.text.find_first_not_of("01(). ") == std::string::npos && std::ranges::count(token.text, '.') < 2;
}

std::optional<Square> first_square(const Token& token) {
  const std::vector<Square> squares = token.kind == Token::Kind::move ? squares_of(token.text) : std::vector<Square>();
  return squares.empty() ? std::nullopt : std::optional(squares.front());
}

// Whether a game starts here with a move that has no number. A title such as "11-15 openings" starts none, nor, among
// games that are numbered, does a sentence that begins with several moves.
bool is_at_bare_moves(Scanner& scanner, bool follows_numbered_game) {
  if (!first_square(scanner.peek())) return false;
  for (std::size_t others = 1; others < Scanner::kMaxLookahead; ++others) {
    const Token& token = scanner.peek(others);
    if (token.line_ends_before > 0) break;
    if (!follows_numbered_game || (token.kind != Token::Kind::move && token.kind != Token::Kind::mark))
      return !is_text(token.kind, token.text);
  }
  return true;
}

// "1. 11-15" or "1. {best} 11-15", but neither "1. Introduction" nor a number that ends its line.
bool is_at_numbered_moves(Scanner& scanner) {
  using enum Token::Kind;
  bool is_numbered = false;
  for (std::size_t others = 0; others < Scanner::kMaxLookahead; ++others) {
    const Token& token = scanner.peek(others);
    if (others > 0 && token.line_ends_before > 0 && scanner.peek(others - 1).kind != comment) return false;
    if (token.kind != move_number && token.kind != open && token.kind != comment && token.kind != glyph)
      return token.kind == move && is_numbered;
    is_numbered |= token.kind == move_number;
  }
  return is_numbered;
}

// Collects the tokens of one game, and knows where it ends when no result says so.
class GameCollector {
 public:
  // The comments are those that stood before the game.
  GameCollector(std::vector<Token> comments, Scanner& scanner) {
    using enum Token::Kind;
    for (Token& token : comments) add(std::move(token));
    while (terminator.empty() && scanner.peek().kind != end && !is_at_next_game(scanner))
      if (scanner.peek().kind == result && depth_ == 0)
        terminator = scanner.take().text;
      else
        add(scanner.take());
    // Some programs write both, as "1-0 *" or "* 1-0".
    if (scanner.peek().kind == result && scanner.peek().line_ends_before == 0)
      if (const Token second = scanner.take(); terminator == "*") terminator = second.text;
    const bool ends_in_star = !tokens.empty() && tokens.back().kind == glyph && tokens.back().value == "*";
    if (terminator.empty() && ends_in_star) tokens.pop_back();
  }

  std::vector<Token> tokens;
  std::string terminator;
  std::optional<Fault> excess;
  bool is_numbered = false;

 private:
  [[nodiscard]] bool is_at_next_game(Scanner& scanner) const {
    const Token& token = scanner.peek();
    if (token.is_tag()) return past_tags_ || repeats_tags_after_a_gap(token) || gives_another_position(token);
    if (!is_first_move_number(token) || token.line_ends_before == 0 || depth_ > 0) return false;
    if (moves_since_setup_ != 1) return moves_since_setup_ > 1;
    // After one move, "1." may also number the reply, which comes from the other half of the board.
    const std::optional<Square> next = first_square(scanner.peek(1));
    const auto half = [](Square square) { return index(square) / (kSquareCount / 2); };
    return fen_.empty() && !has_setup_ && first_square_ && next && half(*next) == half(*first_square_);
  }

  // Games of tags alone may have only a comment or an empty line between them; but every line of a double-spaced file
  // has the latter.
  [[nodiscard]] bool repeats_tags_after_a_gap(const Token& tag) const {
    const bool after_a_gap = last_kind_ == Token::Kind::comment || (tag.line_ends_before > 1 && !double_spaced_);
    return after_a_gap && tag_names_.contains(tag.text);
  }

  // A list of bare positions may have one twice.
  [[nodiscard]] bool gives_another_position(const Token& tag) const {
    return !fen_.empty() && lower_case(tag.text) == "fen" &&
           (tag.value != fen_ || (tag.is_bare && tag_names_.size() == 1));
  }

  void note(const Token& token) {
    using enum Token::Kind;
    last_kind_ = token.kind;
    if (token.kind == tag && !excess) {
      double_spaced_ = !tag_names_.empty() && token.line_ends_before > 1;
      tag_names_.insert(token.text);
      if (lower_case(token.text) == "fen") fen_ = token.value;
    }
    past_tags_ |= !token.is_tag() && token.kind != comment && token.kind != remark;
    is_numbered |= token.kind == move_number;
    if (token.kind == open) ++depth_;
    if (token.kind == close && depth_ > 0) --depth_;
    if (depth_ > 0) return;
    if (token.kind == move && ++moves_since_setup_ == 1) first_square_ = first_square(token);
    if (token.kind == setup) moves_since_setup_ = 0;
    has_setup_ |= token.kind == setup;
  }

  void add(Token token) {
    note(token);
    if (excess) return;
    bytes_ += token.text.size() + token.value.size();
    if (bytes_ > kMaxGameBytes)
      excess = {token.line, fmt::format("the game is longer than the limit of {} bytes", kMaxGameBytes)};
    else if (tokens.size() == kMaxGameTokens)
      excess = {token.line, fmt::format("the game is longer than the limit of {} items", kMaxGameTokens)};
    else
      tokens.push_back(std::move(token));
  }

  std::size_t bytes_ = 0;
  std::string fen_;
  std::set<std::string> tag_names_;
  Token::Kind last_kind_ = Token::Kind::end;
  std::size_t depth_ = 0, moves_since_setup_ = 0;
  std::optional<Square> first_square_;
  bool past_tags_ = false, double_spaced_ = false, has_setup_ = false;
};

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

// A game starts with a tag, a position or moves.
bool Reader::find_game() {
  using enum Token::Kind;
  for (;;) {
    const Token::Kind kind = scanner_.peek().kind;
    if (kind == end) return false;
    if (kind == tag || kind == broken || (kind == setup && lower_case(scanner_.peek().text).starts_with("/fen")))
      return true;
    if (is_at_bare_moves(scanner_, last_game_is_numbered_) || (kind != comment && is_at_numbered_moves(scanner_)))
      return true;
    if (kind == comment || (kind == result && (scanner_.peek(1).kind != word || scanner_.peek(1).line_ends_before > 0)))
      pass_over(leading_comments_);
    else
      skip_line();
  }
}

// Takes a token that stands between games, and keeps it if it is a comment for which there is room.
void Reader::pass_over(std::vector<Token>& comments) {
  constexpr std::size_t kMaxLooseComments = 1000;
  Token token = scanner_.take();
  if (token.kind != Token::Kind::comment) return;
  const auto with_bytes_of = [](std::size_t bytes, const Token& kept) { return bytes + kept.text.size(); };
  if (comments.size() < kMaxLooseComments &&
      std::accumulate(comments.begin(), comments.end(), token.text.size(), with_bytes_of) <= kMaxCommentBytes)
    comments.push_back(std::move(token));
  else
    ++skipped_lines_;
}

// Passes over the rest of a line of text, up to any tag. Several moves, or a numbered one, are more than a title has.
void Reader::skip_line() {
  using enum Token::Kind;
  ++skipped_lines_;
  const std::size_t line = scanner_.peek().line;
  const auto goes_on = [](const Token& next) {
    return next.line_ends_before == 0 && next.kind != end && next.kind != tag && next.kind != broken;
  };
  const Token& second = scanner_.peek(1);
  const bool has_numbered_move = scanner_.peek().kind == move_number && goes_on(second) && second.kind != move_number &&
                                 to_integer(second.text.substr(0, 1));
  int moves = 0;
  do {
    if (first_square(scanner_.peek())) ++moves;
    pass_over(leading_comments_);
  } while (goes_on(scanner_.peek()));
  if (!skipped_play_ && (moves > 1 || has_numbered_move)) skipped_play_ = line;
}

std::optional<Entry> Reader::next() {
  if (!find_game()) {
    if (games_ == 0 && (skipped_lines_ > 0 || !leading_comments_.empty()))
      throw Error("{}: not PDN: no line starts with a tag, a position or a move", name_);
    return std::nullopt;
  }
  const GameCollector collected(std::exchange(leading_comments_, {}), scanner_);
  last_game_is_numbered_ = collected.is_numbered;
  Replayed game = replay(collected.tokens);
  if (collected.excess) game.faults.push_back(*collected.excess);
  const bool is_result_clear = settle_result(game.record, collected.tokens, collected.terminator);

  // A comment after the result is this game's, unless an empty line sets it apart and another game follows.
  std::vector<Token> closing_comments;
  while (scanner_.peek().kind == Token::Kind::comment && scanner_.peek().line_ends_before < 2)
    pass_over(closing_comments);
  if (!find_game()) std::ranges::move(std::exchange(leading_comments_, {}), std::back_inserter(closing_comments));
  for (Token& comment : closing_comments) game.record.line.add_comment(std::move(comment.text));

  Entry entry{std::move(game.record), ++games_};
  if (!unclear_result_ && game.faults.empty() && !is_result_clear) unclear_result_ = entry.number;
  for (const Fault& fault : game.faults)
    entry.errors.push_back(fmt::format("{}:{}: game {}: {}", name_, fault.line, entry.number, fault.message));
  return entry;
}

std::optional<std::string> Reader::note() const {
  std::vector<std::string> notes;
  if (skipped_lines_ > 0)
    notes.push_back(fmt::format("{}: left out {} {} of text outside any game", name_, skipped_lines_,
                                skipped_lines_ == 1 ? "line" : "lines"));
  if (skipped_play_)
    notes.push_back(fmt::format("{}:{}: this line was left out, though it seems to hold moves", name_, *skipped_play_));
  if (unclear_result_)
    notes.push_back(
        fmt::format("{}: game {}: 2-0 and 0-2 do not say whose score comes first; where a game does not "
                    "show it, Black's was taken",
                    name_, *unclear_result_));
  return notes.empty() ? std::nullopt : std::optional(join(notes, "\n"));
}

}  // namespace damier::pdn
