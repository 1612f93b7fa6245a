#include "engine/notation/pdn/move_finder.hpp"

#include <algorithm>

#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/shapes.hpp"

namespace damier::pdn {

std::size_t end_of_line(Tokens tokens) {
  int depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].kind == Token::Kind::open) ++depth;
    if (tokens[at].kind == Token::Kind::close && --depth < 0) return at;
  }
  return tokens.size();
}

std::vector<Square> MoveFinder::take_path(const Position& position, const Token& move, Tokens& rest) {
  // Programs differ on which side's corner is a1. The first algebraic move of a game tells.
  if (!white_at_bottom_ && is_algebraic(move.text))
    white_at_bottom_ =
        moves_matching(position, squares_of(move.text)).empty() && !is_unfinished_jump(position, squares_of(move.text));
  const auto squares_in = [&](const Token& token) { return squares_of(token.text, white_at_bottom_ == true); };
  std::vector<Square> squares = squares_in(move);
  while (!squares.empty() && is_unfinished_jump(position, squares)) {
    const auto next =
        std::ranges::find_if(rest, [](const Token& token) { return token.kind != Token::Kind::move_number; });
    if (next == rest.end() || next->kind != Token::Kind::move) break;
    const std::vector<Square> hop = squares_in(*next);
    if (hop.empty() || hop.front() != squares.back()) break;
    squares.insert(squares.end(), hop.begin() + 1, hop.end());
    rest = {next + 1, rest.end()};
  }
  return squares;
}

std::vector<Move> MoveFinder::best_followed(const Position& position, std::span<const Move> moves, Tokens rest) const {
  std::vector<Move> best;
  std::size_t longest = 0;
  for (const Move move : moves) {
    const std::size_t plies = legal_plies_from(position.after(move), rest);
    if (plies > longest) best.clear();
    if (plies >= longest) best.push_back(move);
    longest = std::max(longest, plies);
  }
  return best;
}

Position MoveFinder::best_followed(std::span<const Position> readings, Tokens rest) const {
  return *std::ranges::max_element(readings, {}, [&](const Position& start) { return legal_plies_from(start, rest); });
}

std::size_t MoveFinder::legal_plies_from(const Position& start, Tokens rest) const {
  using enum Token::Kind;
  constexpr std::size_t kMaxLookahead = 400;
  MoveFinder trial = *this;
  std::vector<Position> possible{start};
  std::size_t plies = 0;
  while (!rest.empty() && plies < kMaxLookahead) {
    const Token& token = rest.front();
    rest = rest.subspan(1);
    if (token.kind == close || token.kind == setup) break;
    if (token.kind == open) rest = rest.subspan(std::min(end_of_line(rest) + 1, rest.size()));
    if (token.kind != move) continue;
    const std::vector<Square> squares = trial.take_path(possible.front(), token, rest);
    std::vector<Position> next;
    for (const Position& position : possible)
      for (const Move match : moves_matching(position, squares)) next.push_back(position.after(match));
    if (next.empty()) break;
    possible = std::move(next);
    ++plies;
  }
  return plies;
}

}  // namespace damier::pdn
