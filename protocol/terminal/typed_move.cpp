#include <algorithm>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/terminal/session.hpp"

namespace damier::play {
namespace {

using Route = std::vector<Square>;

constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kMaxDigits = 20;  // The longest jump names ten squares.

// The runs of digits, without a move number before them.
std::vector<std::string> numbers_in(std::string_view typed) {
  std::string text = lower_case(typed);
  if (const std::size_t dot = text.find_first_not_of(kDigits); dot != text.npos)
    if (text[dot] == '.' && text.find_first_not_of(".0123456789", dot) != text.npos) text.erase(0, dot);
  for (const std::string_view filler : {"to", "takes", "–", "—", "−", "×", "\u00a0"})
    for (std::size_t at = 0; (at = text.find(filler, at)) != text.npos;)
      text.replace(at, filler.size(), filler.size(), ' ');
  for (char& letter : text)
    if (std::string_view("-x:,.>/*!?'\"").find(letter) != std::string_view::npos) letter = ' ';
  std::vector<std::string> numbers;
  for (const std::string_view word : split_words(text)) numbers.emplace_back(word);
  const std::string digits = join(numbers, "");
  if (digits.empty() || digits.size() > kMaxDigits || digits.find_first_not_of(kDigits) != digits.npos)
    throw Error("{} is neither a move nor a command; 'help' lists them", in_quotes(typed));
  return numbers;
}

// Every way to cut digits into squares: "115" is 11-5, 1-15 or 1-1-5.
std::vector<Route> routes_in(std::string_view digits) {
  if (digits.empty()) return {Route()};
  std::vector<Route> routes;
  for (std::size_t length = std::min<std::size_t>(2, digits.size()); length > 0; --length)
    if (const auto square = square_named(digits.substr(0, length)))
      for (Route& rest : routes_in(digits.substr(length))) {
        rest.insert(rest.begin(), *square);
        routes.push_back(std::move(rest));
      }
  return routes;
}

std::vector<Route> readings_of(const std::vector<std::string>& numbers) {
  if (numbers.size() == 1) return routes_in(numbers.front());
  Route route;
  for (const std::string& digits : numbers) {
    const auto square = square_named(digits);
    if (!square) return {};
    route.push_back(*square);
  }
  return {route};
}

// The reading that was most likely meant: the one with the fewest squares, and then one that starts on a piece.
const Route& likeliest(const Position& position, const std::vector<Route>& readings) {
  return *std::ranges::min_element(
      readings, {}, [&](const Route& route) { return std::pair(route.size(), !position.own.has(route.front())); });
}

}  // namespace

Move read_typed_move(const Position& position, std::string_view text) {
  const std::vector<Route> readings = readings_of(numbers_in(text));
  if (readings.empty()) throw Error("{} is not a move: the squares run from 1 to 32", in_quotes(text));
  std::vector<Move> meant;
  for (const Route& route : readings)
    for (const Move move : moves_matching(position, route))
      if (std::ranges::find(meant, move) == meant.end()) meant.push_back(move);
  if (meant.empty())
    throw Error("{} is illegal: {}", in_quotes(text), why_illegal(position, likeliest(position, readings)));
  if (meant.size() > 1) throw Error("{} is ambiguous: type one of {}", in_quotes(text), to_text(meant));
  return meant.front();
}

}  // namespace damier::play
