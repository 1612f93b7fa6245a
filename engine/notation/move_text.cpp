#include "engine/notation/move_text.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/notation/fen.hpp"
#include "engine/rules/legal_moves.hpp"
#include "engine/support/error.hpp"

namespace damier {
namespace {

std::string path_text(std::span<const Square> path, char separator) {
  std::string text;
  for (const Square square : path)
    text += text.empty() ? fmt::format("{}", number(square)) : fmt::format("{}{}", separator, number(square));
  return text;
}

bool abbreviates(std::span<const Square> given, const std::vector<Square>& path) {
  if (given.front() != path.front() || given.back() != path.back()) return false;
  const auto inner = given.subspan(1, given.size() - 2);
  auto wanted = inner.begin();
  for (const Square square : std::span(path).subspan(1, path.size() - 2))
    if (wanted != inner.end() && *wanted == square) ++wanted;
  return wanted == inner.end();
}

bool begins_a_longer_jump(const MoveList& moves, std::span<const Square> given) {
  return std::ranges::any_of(moves, [&](Move move) {
    const auto path = move.path();
    return path.size() > given.size() && std::equal(given.begin(), given.end(), path.begin());
  });
}

Move only_match(const Position& position, std::span<const Square> path, std::string_view text) {
  const auto matches = moves_matching(position, path);
  if (matches.empty()) throw Error("illegal move {}: {}", in_quotes(text), why_illegal(position, path));
  if (matches.size() > 1) throw Error("ambiguous move {}: write one of {}", in_quotes(text), to_text(matches));
  return matches.front();
}

}  // namespace

std::string to_text(Move move) { return path_text(move.path(), move.is_jump() ? 'x' : '-'); }

std::string to_text(std::span<const Move> moves) {
  std::vector<std::string> texts;
  for (const Move move : moves) texts.push_back(to_text(move));
  return join(texts, " ");
}

std::vector<Square> parse_path(std::string_view text) {
  constexpr std::size_t kLongestPath = 10;
  std::vector<Square> path;
  for (std::size_t start = 0; start <= text.size() && path.size() <= kLongestPath;) {
    const std::size_t end = std::min(text.find_first_of("-xX", start), text.size());
    const std::string_view digits = text.substr(start, end - start);
    const auto value = digits.starts_with('+') ? std::nullopt : to_integer(digits);
    if (!value) throw Error("{} is not a move such as 11-15 or 10x17x26", in_quotes(text));
    if (*value < 1 || *value > kSquareCount) throw Error("bad move {}: squares run from 1 to 32", in_quotes(text));
    path.push_back(square_numbered(static_cast<int>(*value)));
    start = end + 1;
  }
  if (path.size() < 2 || path.size() > kLongestPath)
    throw Error("{} is not a move such as 11-15 or 10x17x26", in_quotes(text));
  return path;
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

Move move_along(const Position& position, std::span<const Square> path) {
  const bool is_step = path.size() == 2 && std::abs(row(path[0]) - row(path[1])) == 1;
  return only_match(position, path, path_text(path, is_step ? '-' : 'x'));
}

Move parse_move(const Position& position, std::string_view text) {
  return only_match(position, parse_path(text), text);
}

std::string why_illegal(const Position& position, std::span<const Square> path) {
  const MoveList moves = legal_moves(position);
  if (moves.empty()) return fmt::format("{} has no move", colour_name(position.side));
  if (path.size() < 2) return "a move names two squares or more";
  const Square from = path.front(), to = path.back();
  if (position.other.has(from)) return fmt::format("it is {}'s turn", colour_name(position.side));
  if (!position.own.has(from)) return fmt::format("there is no piece on {}", number(from));
  if (begins_a_longer_jump(moves, path)) return "a jump must be played to its end";
  if (must_capture(position)) return fmt::format("a capture is compulsory ({})", to_text(moves));
  if (position.occupied().has(to)) return fmt::format("square {} is occupied", number(to));
  const int rows_forward = (row(to) - row(from)) * (position.side == Colour::black ? 1 : -1);
  if (rows_forward < 0 && !position.kings.has(from)) return "a man moves forwards only";
  return fmt::format("the piece on {} cannot reach {}", number(from), number(to));
}

}  // namespace damier
