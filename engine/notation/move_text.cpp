#include "engine/notation/move_text.hpp"

#include <algorithm>

#include "engine/notation/fen.hpp"
#include "engine/rules/legal_moves.hpp"
#include "engine/support/error.hpp"

namespace damier {
namespace {

bool abbreviates(std::span<const Square> given, const std::vector<Square>& path) {
  if (given.front() != path.front() || given.back() != path.back()) return false;
  const auto inner = given.subspan(1, given.size() - 2);
  auto wanted = inner.begin();
  for (const Square square : std::span(path).subspan(1, path.size() - 2))
    if (wanted != inner.end() && *wanted == square) ++wanted;
  return wanted == inner.end();
}

// The squares named in a move's text, with either separator.
std::vector<Square> parse_path(std::string_view text) {
  constexpr std::size_t kMaxPathSquares = 10;
  std::vector<Square> path;
  for (std::size_t start = 0; start <= text.size() && path.size() <= kMaxPathSquares;) {
    const std::size_t end = std::min(text.find_first_of("-xX", start), text.size());
    const std::string_view digits = text.substr(start, end - start);
    const auto value = digits.starts_with('+') ? std::nullopt : to_integer(digits);
    if (!value) throw Error("{} is not a move such as 11-15 or 10x17x26", in_quotes(text));
    if (*value < 1 || *value > kSquareCount) throw Error("bad move {}: squares run from 1 to 32", in_quotes(text));
    path.push_back(square_numbered(static_cast<int>(*value)));
    start = end + 1;
  }
  if (path.size() < 2 || path.size() > kMaxPathSquares)
    throw Error("{} is not a move such as 11-15 or 10x17x26", in_quotes(text));
  return path;
}

}  // namespace

std::string to_text(Move move) {
  std::vector<int> numbers;
  for (const Square square : move.path()) numbers.push_back(number(square));
  return join(numbers, move.is_jump() ? "x" : "-");
}

std::string to_text(std::span<const Move> moves) {
  std::vector<std::string> texts;
  for (const Move move : moves) texts.push_back(to_text(move));
  return join(texts, " ");
}

std::vector<Move> moves_matching(const Position& position, std::span<const Square> path) {
  std::vector<Move> matches;
  if (path.size() < 2) return matches;
  for (const Move move : legal_moves(position)) {
    if (move.from() != path.front() || move.to() != path.back()) continue;
    const auto whole = move.path();
    if (std::ranges::equal(whole, path)) return {move};
    const auto has_same_effect = [move](Move match) { return match.same_effect(move); };
    if (abbreviates(path, whole) && std::ranges::none_of(matches, has_same_effect)) matches.push_back(move);
  }
  return matches;
}

Move parse_move(const Position& position, std::string_view text) {
  const std::vector<Square> path = parse_path(text);
  const std::vector<Move> matches = moves_matching(position, path);
  if (matches.empty()) throw Error("illegal move {}: {}", in_quotes(text), why_illegal(position, path));
  if (matches.size() > 1) throw Error("ambiguous move {}: write one of {}", in_quotes(text), to_text(matches));
  return matches.front();
}

bool is_unfinished_jump(const Position& position, std::span<const Square> squares) {
  return must_capture(position) && std::ranges::any_of(legal_moves(position), [&](Move move) {
           const auto path = move.path();
           return path.size() > squares.size() && std::equal(squares.begin(), squares.end(), path.begin());
         });
}

std::string why_illegal(const Position& position, std::span<const Square> path) {
  const MoveList moves = legal_moves(position);
  if (moves.empty()) return fmt::format("{} has no move", colour_name(position.side));
  if (path.size() < 2) return "a move names two squares or more";
  const Square from = path.front(), to = path.back();
  if (position.other.has(from)) return fmt::format("it is {}'s turn", colour_name(position.side));
  if (!position.own.has(from)) return fmt::format("there is no piece on {}", number(from));
  if (is_unfinished_jump(position, path)) return "a jump must be played to its end";
  if (must_capture(position)) return fmt::format("a capture is compulsory ({})", to_text(moves));
  if (position.occupied().has(to)) return fmt::format("square {} is occupied", number(to));
  const int rows_forward = (row(to) - row(from)) * (position.side == Colour::black ? 1 : -1);
  if (rows_forward < 0 && !position.kings.has(from)) return "a man moves forwards only";
  return fmt::format("the piece on {} cannot reach {}", number(from), number(to));
}

}  // namespace damier
