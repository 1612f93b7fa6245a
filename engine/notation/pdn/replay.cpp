#include <algorithm>
#include <utility>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/support/error.hpp"

namespace damier::pdn {
namespace {

using Kind = Token::Kind;
using Tokens = std::span<const Token>;

// The place of the bracket that closes the line that the tokens are in, or their number.
std::size_t end_of_line(Tokens tokens) {
  int depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].kind == Kind::open) ++depth;
    if (tokens[at].kind == Kind::close && --depth < 0) return at;
  }
  return tokens.size();
}

std::string unread_comment(Tokens tokens) {
  std::string text = "Not read:";
  for (const Token& token : tokens) {
    const std::string written = token.kind == Kind::tag ? fmt::format("[{} \"{}\"]", token.text, token.value)
                                : token.kind == Kind::comment || token.kind == Kind::remark
                                    ? fmt::format("({})", token.text)
                                    : token.text;
    if (text.size() + written.size() > kMaxCommentBytes / 2) return text + " ...";
    text += fmt::format(" {}", written);
  }
  return text;
}

bool is_prose(const Token& token) {
  return token.kind == Kind::word && token.text.find_first_of("0123456789[]}") == std::string::npos;
}

Position parse_setup(std::string_view text) {
  text = trim(text.substr(1, text.size() - 2));
  return parse_fen(lower_case(text).starts_with("fen") ? text.substr(3) : text);
}

// Where a line of play has got to.
struct Place {
  Position position;
  int move_number = 1;

  [[nodiscard]] Place after(Move move) const {
    return {position.after(move), move_number + (position.side == Colour::white ? 1 : 0)};
  }
  [[nodiscard]] std::string label() const {
    return fmt::format("{}{}", move_number, position.side == Colour::black ? "." : "...");
  }
};

class Replay {
 public:
  explicit Replay(Tokens tokens) : rest_(tokens) {}

  Replayed whole_game() && {
    Record& record = replayed_.record;
    std::vector<Token> refused;
    for (; is_in_header(); rest_ = rest_.subspan(1)) read_header_token(rest_.front(), refused);
    if (refused.empty()) {
      read_line(record.line, {record.start}, 0);
    } else {
      refused.insert(refused.end(), rest_.begin(), rest_.end());
      record.line.add_comment(unread_comment(refused));
    }
    if (!record.line.plies.empty())
      record.start = std::exchange(record.line.plies.front().setup, std::nullopt).value_or(record.start);
    return std::move(replayed_);
  }

 private:
  [[nodiscard]] bool is_in_header() const {
    if (rest_.empty()) return false;
    const Token& token = rest_.front();
    return token.kind == Kind::tag || token.kind == Kind::comment || token.kind == Kind::remark ||
           (token.kind == Kind::broken && token.text.starts_with('['));
  }

  // Without a good FEN or GameType the moves mean nothing, so such a tag is refused together with them.
  void read_header_token(const Token& token, std::vector<Token>& refused) try {
    Record& record = replayed_.record;
    if (token.kind == Kind::broken) {
      if (lower_case(token.value).starts_with("the fen tag")) throw Error(token.value);
      replayed_.faults.push_back({token.line, token.value});
      return record.line.add_comment(unread_comment({&token, 1}));
    }
    if (token.kind != Kind::tag) return record.line.add_comment(token.text);
    const std::string name = lower_case(token.text);
    const std::string_view value = trim(token.value);
    if (name == "fen" && !value.empty()) record.start = parse_fen(value);
    if (name == "gametype" && !value.empty() && to_integer(trim(split(value, ',').front())) != 21)
      throw Error("GameType {} is not English checkers, which is 21", in_quotes(value));
    record.tags.push_back(
        {token.text, name == "result" ? std::string(standard_result(value).value_or(token.value)) : token.value});
  } catch (const Error& error) {
    replayed_.faults.push_back({token.line, error.what()});
    refused.push_back(token);
  }

  // A line in the making.
  struct Reading {
    Line& line;
    Place now, before_last_move;
    std::optional<Position> setup;
    std::vector<Line> early_variations;  // Written before the move that they replace.
  };

  // Reads up to the bracket that closes the line.
  void read_line(Line& line, const Place& start, int depth) {
    Reading reading{line, start, start};
    Tokens unplayed;  // From the first set-up or variation that waits for a move.
    while (!rest_.empty() && (rest_.front().kind != Kind::close || depth == 0)) {
      const Tokens from_here = rest_;
      if (!reading.setup && reading.early_variations.empty()) unplayed = from_here;
      rest_ = rest_.subspan(1);
      try {
        read_token(from_here.front(), reading, depth);
      } catch (const Error& error) {
        replayed_.faults.push_back({from_here.front().line, error.what()});
        rest_ = from_here.subspan(depth == 0 ? from_here.size() : end_of_line(from_here));
        return line.add_comment(unread_comment(unplayed.first(unplayed.size() - rest_.size())));
      }
    }
    if (reading.setup && line.plies.empty() && depth == 0 && reading.early_variations.empty())
      replayed_.record.start = *reading.setup;
    else if (reading.setup || !reading.early_variations.empty())
      line.add_comment(unread_comment(unplayed.first(unplayed.size() - rest_.size())));
  }

  void read_token(const Token& token, Reading& reading, int depth) {
    Line& line = reading.line;
    const bool has_move = !line.plies.empty();
    switch (token.kind) {
      case Kind::move: return read_move(token, reading);
      case Kind::move_number: return;
      case Kind::open: return read_variation(token, reading, depth + 1);
      case Kind::close: throw Error("a closing bracket ends no variation");
      case Kind::broken: throw Error(token.value);
      case Kind::word: return read_closing_words(token, reading);
      case Kind::setup:
        reading.setup = parse_setup(token.text);
        reading.now.position = *reading.setup;
        return;
      case Kind::mark:
        if (!has_move) break;
        line.plies.back().mark += token.text;
        return;
      case Kind::glyph:
        if (!has_move) break;
        line.plies.back().glyphs.push_back(static_cast<int>(to_integer(token.text.substr(1)).value_or(0)));
        return;
      default: break;
    }
    line.add_comment(token.text);
  }

  // Collections end games with a bare remark, such as "White resigns". Anywhere else a word may be a mistyped move.
  void read_closing_words(const Token& first, Reading& reading) {
    const Tokens others(rest_.begin(), std::ranges::find_if_not(rest_, is_prose));
    const Tokens after = rest_.subspan(others.size());
    const bool ends_line = after.empty() || after.front().kind == Kind::close;
    if (!is_prose(first) || !ends_line || reading.line.plies.empty())
      throw Error("move {} {} is not a move", reading.now.label(), in_quotes(first.text));
    std::string remark = first.text;
    for (const Token& word : others) remark += fmt::format(" {}", word.text);
    reading.line.add_comment(std::move(remark));
    rest_ = after;
  }

  void read_variation(const Token& bracket, Reading& reading, int depth) {
    if (depth > kMaxNesting) throw Error("variations are nested deeper than the limit of {}", kMaxNesting);
    const bool is_early = reading.line.plies.empty() || reading.setup;
    Line variation;
    read_line(variation, is_early ? reading.now : reading.before_last_move, depth);
    (is_early ? reading.early_variations : reading.line.plies.back().variations).push_back(std::move(variation));
    if (!rest_.empty())
      rest_ = rest_.subspan(1);
    else if (depth == 1)
      replayed_.faults.push_back({bracket.line, "a variation is not closed"});
  }

  void read_move(const Token& token, Reading& reading) {
    const Position& position = reading.now.position;
    const auto refuse = [&](std::string_view what, const std::string& why) {
      return Error("{} move {} {}: {}", what, reading.now.label(), join(split_words(token.text), ""), why);
    };
    orient_board(token, position);
    std::vector<Square> squares = squares_in(token);
    if (squares.empty()) throw refuse("illegal", "it names a square that is not one of the 32");
    join_hops(position, squares);
    std::vector<Move> matches = moves_matching(position, squares);
    if (matches.empty()) throw refuse("illegal", why_illegal(position, squares));
    if (matches.size() > 1) matches = best_followed(position, matches);
    if (matches.size() > 1) throw refuse("ambiguous", "write one of " + to_text(matches));
    reading.line.plies.push_back({.move = matches.front(),
                                  .setup = std::exchange(reading.setup, std::nullopt),
                                  .variations = std::exchange(reading.early_variations, {})});
    reading.before_last_move = std::exchange(reading.now, reading.now.after(matches.front()));
  }

  // Programs differ on which side's corner is a1. The first algebraic move of a game tells.
  void orient_board(const Token& token, const Position& position) {
    if (!white_at_bottom_ && is_algebraic(token.text))
      white_at_bottom_ = moves_matching(position, squares_of(token.text)).empty() &&
                         !is_unfinished_jump(position, squares_of(token.text));
  }

  [[nodiscard]] std::vector<Square> squares_in(const Token& token) const {
    std::vector<Square> squares = squares_of(token.text);
    if (white_at_bottom_.value_or(false) && is_algebraic(token.text))
      for (Square& square : squares) square = rotated(square);
    return squares;
  }

  // Some programs write each hop of a jump as a move: "10x17 17x26".
  void join_hops(const Position& position, std::vector<Square>& squares) {
    while (is_unfinished_jump(position, squares)) {
      const auto next = std::ranges::find_if(rest_, [](const Token& token) { return token.kind != Kind::move_number; });
      if (next == rest_.end() || next->kind != Kind::move) return;
      const std::vector<Square> hop = squares_in(*next);
      if (hop.empty() || hop.front() != squares.back()) return;
      squares.insert(squares.end(), hop.begin() + 1, hop.end());
      rest_ = {next + 1, rest_.end()};
    }
  }

  // Of the captures that a short form may mean, those after which the line stays legal longest.
  [[nodiscard]] std::vector<Move> best_followed(const Position& position, const std::vector<Move>& candidates) const {
    std::vector<Move> best;
    std::size_t longest = 0;
    for (const Move move : candidates) {
      const std::size_t plies = legal_plies_from(position.after(move));
      if (plies > longest) best.clear();
      if (plies >= longest) best.push_back(move);
      longest = std::max(longest, plies);
    }
    return best;
  }

  [[nodiscard]] std::size_t legal_plies_from(const Position& start) const {
    constexpr std::size_t kMaxLookahead = 400;
    std::vector<Position> possible{start};
    std::size_t plies = 0;
    for (std::size_t at = 0; at < rest_.size() && plies < kMaxLookahead; ++at) {
      const Token& token = rest_[at];
      if (token.kind == Kind::close || token.kind == Kind::setup) break;
      if (token.kind == Kind::open) at += 1 + end_of_line(rest_.subspan(at + 1));
      if (token.kind != Kind::move) continue;
      const std::vector<Square> squares = squares_in(token);
      std::vector<Position> next;
      for (const Position& position : possible)
        for (const Move move : moves_matching(position, squares)) next.push_back(position.after(move));
      if (next.empty()) break;
      possible = std::move(next);
      ++plies;
    }
    return plies;
  }

  Tokens rest_;
  Replayed replayed_;
  std::optional<bool> white_at_bottom_;
};

}  // namespace

Replayed replay(std::span<const Token> tokens) { return Replay(tokens).whole_game(); }

}  // namespace damier::pdn
