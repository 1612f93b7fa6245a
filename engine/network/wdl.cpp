#include "engine/network/wdl.hpp"

#include <algorithm>

#include "engine/support/error.hpp"

namespace damier {
namespace {

// Below this no game is fitted, since the built-in tables know the result.
constexpr int kFewestFittedPieces = 5;

double wdl_parameter(const WdlModel::Terms& terms, int pieces) {
  const int fitted = std::max(pieces, kFewestFittedPieces);
  return std::exp(terms[0] + terms[1] * (fitted - 14) / 10 + terms[2] / (fitted - 4));
}

WdlModel::Terms parse_terms(std::string_view name, std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '='), numbers = split(parts.back(), ',');
  WdlModel::Terms terms{};
  if (parts.size() != 2 || parts.front() != name || numbers.size() != terms.size())
    throw Error("expected {}=X,X,X, not {}", name, in_quotes(text));
  for (std::size_t place = 0; place < terms.size(); ++place)
    terms[place] = parse_real(name, numbers[place], -WdlModel::kMaxTerm, WdlModel::kMaxTerm);
  return terms;
}

}  // namespace

WdlModel::Curve WdlModel::curve(int pieces) const {
  return {wdl_parameter(midpoint, pieces), wdl_parameter(width, pieces)};
}

Chances WdlModel::chances(Score score, const Position& position, bool is_known) const {
  const int pieces = position.occupied().count();
  if (score == kDraw && (is_known || pieces < kFewestFittedPieces)) return {};
  if (score < 0) return chances(-score, position).for_opponent();
  if (is_decisive(score)) return {Chances::kCertain, 0, 0};
  const auto thousandths = [its_curve = curve(pieces)](Score its_score) {
    return static_cast<int>(std::lround(Chances::kCertain * its_curve.win_rate(lead_of(its_score))));
  };
  const int win = thousandths(score), loss = std::min(thousandths(-score), Chances::kCertain - win);
  return {win, Chances::kCertain - win - loss, loss};
}

std::string WdlModel::text() const {
  return fmt::format("midpoint={} width={}", join(midpoint, ","), join(width, ","));
}

WdlModel WdlModel::parse(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  if (words.size() != 2) throw Error("expected a midpoint and a width, not {}", in_quotes(text));
  return {parse_terms("midpoint", words[0]), parse_terms("width", words[1])};
}

}  // namespace damier
