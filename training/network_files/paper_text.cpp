#include "training/network_files/paper_text.hpp"

#include <algorithm>
#include <cmath>

#include "engine/support/error.hpp"

namespace damier {

std::string to_text(const PaperNetwork& network) {
  return fmt::format("{}\n{}\n", network.king_value, join(network.weights, "\n"));
}

PaperNetwork parse_paper_network(std::string_view text) {
  constexpr double kLimit = PaperNetwork::kMaxWeight;
  std::vector<float> numbers;
  int line_number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++line_number;
    for (const std::string_view word : split_words(line)) {
      const auto number = to_real(word);
      if (!number || static_cast<float>(std::min(std::abs(*number), 2 * kLimit)) > kLimit)
        throw Error("line {}: {} is not a number between -1e12 and 1e12", line_number, in_quotes(word));
      numbers.push_back(static_cast<float>(*number));
    }
  }
  if (numbers.size() != 1 + PaperNetwork::kWeightCount) {
    throw Error("it has {} numbers, where a paper network has {}: the king's value and {} weights", numbers.size(),
                1 + PaperNetwork::kWeightCount, PaperNetwork::kWeightCount);
  }
  return {numbers.front(), {numbers.begin() + 1, numbers.end()}};
}

}  // namespace damier
