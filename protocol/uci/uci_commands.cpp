#include "protocol/uci/uci_commands.hpp"

#include <algorithm>
#include <array>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/error.hpp"

namespace damier {
namespace {

constexpr std::int64_t kLongestTime = 1'000'000'000'000;  // Milliseconds.
constexpr int kDeepestPerft = 24;                         // The count of the start position would soon overflow.

// From the first word to the last, as it was typed.
std::string_view spanned_text(Words words) {
  return words.empty() ? std::string_view() : std::string_view(words.front().data(), &words.back().back() + 1);
}

Words before(Words words, std::string_view keyword) {
  const auto is_keyword = [keyword](std::string_view word) { return lower_case(word) == keyword; };
  return {words.begin(), std::ranges::find_if(words, is_keyword)};
}

Position first_position(Words words) {
  if (words.size() == 1 && words.front() == "startpos") return Position::start();
  if (words.empty() || words.front() != "fen")
    throw Error("position takes 'startpos' or 'fen FEN', not {}", in_quotes(spanned_text(words)));
  const std::string_view fen = spanned_text(words.subspan(1));
  return fen == "startpos" ? Position::start() : parse_fen(fen);
}

class GoParser {
 public:
  GoParser(Words words, const Position& position) : rest_(words), position_(position) {}

  GoCommand parse() {
    while (!rest_.empty()) read_parameter(take());
    const int mover = index(position_.side);
    if (times_[mover]) go_.limits.clock = Clock{*times_[mover], increments_[mover], moves_to_go_};
    if (times_[1 - mover] && !go_.limits.any()) throw Error("go gives no time for {}", colour_name(position_.side));
    return go_;
  }

 private:
  void read_parameter(std::string_view name) {
    if (name == "depth") {
      go_.limits.depth = static_cast<int>(std::min<std::int64_t>(number_for(name, 1, 1'000'000), kMaxDepth));
    } else if (name == "nodes") {
      go_.limits.nodes = number_for(name, 1, INT64_MAX);
    } else if (name == "movetime") {
      go_.limits.move_time = time_for(name, 0);
    } else if (name == "btime" || name == "p1time" || name == "wtime" || name == "p2time") {
      times_[player_of(name)] = time_for(name, -kLongestTime);  // Clients that allow an overrun send less than 0.
    } else if (name == "binc" || name == "p1inc" || name == "winc" || name == "p2inc") {
      increments_[player_of(name)] = time_for(name, 0);
    } else if (name == "movestogo") {
      if (const auto moves = number_for(name, 0, 1'000'000); moves > 0) moves_to_go_ = static_cast<int>(moves);
    } else if (name == "infinite") {
      go_.patience = SearchMode::until_stop;
    } else if (name == "ponder") {
      if (go_.patience != SearchMode::until_stop) go_.patience = SearchMode::until_ponder_hit;
    } else if (name == "searchmoves") {
      read_moves();
    } else if (name == "perft") {
      go_.perft_depth = static_cast<int>(number_for(name, 0, kDeepestPerft));
    } else {
      throw Error("go has no parameter {}", in_quotes(name));
    }
  }

  void read_moves() {
    while (!rest_.empty() && rest_.front().front() >= '0' && rest_.front().front() <= '9')
      go_.limits.searchmoves.push_back(parse_move(position_, take()));
    if (go_.limits.searchmoves.empty()) throw Error("searchmoves needs a move");
  }

  static int player_of(std::string_view name) { return name.starts_with('b') || name.starts_with("p1") ? 0 : 1; }

  std::string_view take() {
    const std::string_view word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  std::int64_t number_for(std::string_view name, std::int64_t min, std::int64_t max) {
    if (rest_.empty()) throw Error("{} needs a number", name);
    return parse_integer(name, take(), min, max);
  }

  Milliseconds time_for(std::string_view name, std::int64_t min) {
    return Milliseconds(static_cast<double>(number_for(name, min, kLongestTime)));
  }

  Words rest_;
  const Position& position_;
  GoCommand go_;
  std::array<std::optional<Milliseconds>, 2> times_;
  std::array<Milliseconds, 2> increments_{};
  std::optional<int> moves_to_go_;
};

}  // namespace

Game parse_position(Words words) {
  const Words start = before(words, "moves");
  Game game(first_position(start));
  // Cute Games puts its own "moves" behind that of an opening.
  for (const std::string_view word : words.subspan(start.size()))
    if (lower_case(word) != "moves") game.play(parse_move(game.position(), word));
  return game;
}

SetOptionCommand parse_setoption(Words words) {
  const Words name = before(words, "value");
  if (name.size() < 2 || lower_case(name.front()) != "name") throw Error("expected 'setoption name NAME value VALUE'");
  std::string_view value = spanned_text(words.subspan(std::min(name.size() + 1, words.size())));
  if (value.size() >= 2 && value.front() == '"' && value.back() == '"') value = value.substr(1, value.size() - 2);
  return {spanned_text(name.subspan(1)), value == "<empty>" ? "" : value};
}

GoCommand parse_go(Words words, const Position& position) { return GoParser(words, position).parse(); }

}  // namespace damier
