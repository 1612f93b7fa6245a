#include <algorithm>
#include <utility>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/checkerboard.hpp"
#include "engine/notation/pdn/header.hpp"
#include "engine/notation/pdn/move_finder.hpp"
#include "engine/notation/pdn/numbering.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/notation/pdn/shapes.hpp"
#include "engine/support/error.hpp"

namespace damier::pdn {
namespace {

using Kind = Token::Kind;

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
  if (token.kind != Kind::word) return false;
  const std::size_t note = token.text.find("--");  // As in "Wins---2".
  return is_note(token.text) || token.text.find_first_of("0123456789[]}") >= note;
}

// Whether the moves that the tokens start with lead to a sentence on the same line.
bool leads_to_text(Tokens tokens) {
  const auto other = std::ranges::find_if(tokens, [](const Token& token) {
    const bool goes_with_moves = token.kind == Kind::move || token.kind == Kind::mark || token.kind == Kind::glyph ||
                                 token.kind == Kind::comment || (token.kind == Kind::word && is_note(token.text));
    return token.line_ends_before > 0 || !goes_with_moves;
  });
  return other != tokens.end() && other->line_ends_before == 0 && other->kind == Kind::word;
}

std::string_view fen_of_setup(std::string_view text) {
  text = trim(text.substr(1, text.size() - 2));
  return lower_case(text).starts_with("fen") ? text.substr(3) : text;
}

// Where a line of play has got to.
struct Place {
  Position position;
  Numbering numbering;
  int move_number = 1;

  [[nodiscard]] Place after(Move move) const {
    return {position.after(move), numbering.after_move(), move_number + (position.side == Colour::white ? 1 : 0)};
  }
  [[nodiscard]] std::string label() const {
    return fmt::format("{}{}", move_number, position.side == Colour::black ? "." : "...");
  }
};

class Replay {
 public:
  explicit Replay(Tokens tokens) : header_(tokens), rest_(tokens) {}

  Replayed whole_game() && {
    Record& record = replayed_.record;
    std::vector<Token> refused;
    for (; is_in_header(); rest_ = rest_.subspan(1)) read_header_token(rest_.front(), refused);
    name_players_by_colour(record);
    if (refused.empty()) {
      read_line(record.line, {record.start, has_fen_ ? Numbering() : Numbering(1)}, 0);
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
    return !rest_.empty() && (rest_[0].is_tag() || rest_[0].kind == Kind::comment || rest_[0].kind == Kind::remark);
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
    header_.expect_english(token);
    // Lidraughts writes "?" for the usual start.
    if (name == "fen" && !value.empty() && value != "?" && !std::exchange(has_fen_, true))
      record.start = finder_.best_followed(fen_readings(value), rest_);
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
    int numbers = 0;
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
      case Kind::move_number:
        if (const auto number = number_in(token.text)) reading.now.numbering.check(*number);
        ++reading.numbers;
        return;
      case Kind::open: return read_variation(token, reading, depth + 1);
      case Kind::close: throw Error("a closing bracket ends no variation");
      case Kind::broken: throw Error(token.value);
      case Kind::word: return read_words(token, reading);
      case Kind::setup:
        if (!reading.early_variations.empty()) throw Error("a set-up parts a variation from the move that it replaces");
        reading.setup = finder_.best_followed(fen_readings(fen_of_setup(token.text), reading.now.position), rest_);
        reading.now.position = *reading.setup;
        reading.now.numbering = {};
        return;
      case Kind::mark:
        if (!has_move) break;
        line.plies.back().mark += token.text;
        return;
      case Kind::glyph:
        if (!has_move) break;
        line.plies.back().glyphs.push_back(static_cast<int>(to_integer(token.text.substr(1)).value_or(0)));
        return;
      case Kind::remark:
        if (token.text == checkerboard::kReopening) return;
        break;
      case Kind::comment:
        if (!has_move || !checkerboard::is_comment_put_last(line.plies.back(), token.text)) break;
        return line.plies.back().comments.push_back(token.text);
      default: break;
    }
    line.add_comment(token.text);
  }

  // Collections end games with a bare remark, such as "White resigns", and put a caption after a position. Anywhere
  // else a word may be a mistyped move, unless it is a sign or points to a note.
  void read_words(const Token& first, Reading& reading) {
    if (after_prose_.value_or(rest_.size() + 1) > rest_.size())
      after_prose_ = static_cast<std::size_t>(rest_.end() - std::ranges::find_if_not(rest_, is_prose));
    const Tokens others = rest_.first(rest_.size() - *after_prose_);
    const Tokens after = rest_.subspan(others.size());
    const bool ends_line = after.empty() || after.front().kind == Kind::close;
    const bool is_sentence = reading.line.plies.empty() ? has_fen_ : ends_line;
    if (is_note(first.text) && !ends_line && !is_sentence) return reading.line.add_comment(first.text);
    if (!is_prose(first) || !is_sentence)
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
    if (!variation.plies.empty() || !variation.preface.empty())
      (is_early ? reading.early_variations : reading.line.plies.back().variations).push_back(std::move(variation));
    if (!rest_.empty())
      rest_ = rest_.subspan(1);
    else if (depth == 1)
      replayed_.faults.push_back({bracket.line, "a variation is not closed"});
  }

  // As "9-14 is playable too" would, after an empty line, or at the start of a line where a number is due.
  [[nodiscard]] static bool may_start_prose(const Token& move, const Reading& reading) {
    const Numbering& numbering = reading.now.numbering;
    if (reading.line.plies.empty() || numbering.has_number() || move.line_ends_before == 0) return false;
    return move.line_ends_before > 1 || (reading.numbers > 1 && numbering.is_number_due());
  }

  void read_move(const Token& token, Reading& reading) {
    const Position& position = reading.now.position;
    const auto refuse = [&](std::string_view what, const std::string& why) {
      return Error("{} move {} {}: {}", what, reading.now.label(), join(split_words(token.text), ""), why);
    };
    if (may_start_prose(token, reading) && leads_to_text(rest_))
      throw refuse("doubtful", "it has no number and words follow; give it one, or put the sentence in {braces}");
    const std::size_t tokens_left = rest_.size();
    const std::vector<Square> squares = finder_.take_path(position, token, rest_);
    if (squares.empty()) throw refuse("illegal", "it names a square that is not one of the 32");
    std::vector<Move> matches = moves_matching(position, squares);
    if (matches.empty()) throw refuse("illegal", why_illegal(position, squares));
    if (matches.size() > 1) matches = finder_.best_followed(position, matches, rest_);
    if (matches.size() > 1) throw refuse("ambiguous", "write one of " + to_text(matches));
    reading.line.plies.push_back({.move = matches.front(),
                                  .setup = std::exchange(reading.setup, std::nullopt),
                                  .variations = std::exchange(reading.early_variations, {})});
    reading.before_last_move = std::exchange(reading.now, reading.now.after(matches.front()));
    // A program that writes each hop as a move may count each as one.
    if (rest_.size() < tokens_left) reading.now.numbering = {};
  }

  Header header_;
  Tokens rest_;
  std::optional<std::size_t> after_prose_;  // How many tokens follow the run of words that was met last.
  bool has_fen_ = false;
  Replayed replayed_;
  MoveFinder finder_;
};

}  // namespace

Replayed replay(std::span<const Token> tokens) { return Replay(tokens).whole_game(); }

}  // namespace damier::pdn
