#include "training/studies/rps/strategy.hpp"

#include <algorithm>
#include <array>

#include "engine/support/error.hpp"

namespace damier::studies::rps {

std::size_t Layout::situations() const {
  std::size_t count = 1;
  for (int item = 0; item < memory(); ++item) count *= 3;
  return count;
}

double Layout::caprice(const Genes& genes) const {
  double value = 0, greatest = 0;
  for (const Hand digit : std::span(genes).last(caprice_genes)) {
    value = 3 * value + digit_of(digit);
    greatest = 3 * greatest + 2;
  }
  return caprice_genes == 0 ? 0 : value / greatest;
}

std::vector<Hand> read_hands(std::string_view text) {
  std::vector<Hand> hands;
  for (const char letter : lower_case(text)) {
    const std::size_t digit = std::string_view("rps").find(letter);
    if (digit == std::string_view::npos)
      throw Error("letter {} must be R, P or S, not {}", hands.size() + 1, in_quotes(text.substr(hands.size(), 1)));
    hands.push_back(hand_of(digit));
  }
  return hands;
}

std::string text_of(std::span<const Hand> hands) {
  std::string text;
  for (const Hand hand : hands) text += kHandLetters[digit_of(hand)];
  return text;
}

Team::Team(const Layout& layout, std::vector<Genes> members, Speaker speaker)
    : layout_(layout),
      members_(std::move(members)),
      speaker_(speaker),
      intentions_(members_.size()),
      scores_(members_.size()) {
  for (const Genes& genes : members_) caprices_.push_back(layout.caprice(genes));
}

std::size_t Team::situation(const Genes& genes) const {
  std::size_t number = 0, supposed = layout_.situations();
  const auto recall = [&](const std::vector<std::uint8_t>& seen, std::size_t count) {
    for (std::size_t back = 0; back < count; ++back)
      number = 3 * number +
               (back < seen.size() ? seen[seen.size() - 1 - back] : digit_of(genes[supposed + back - seen.size()]));
    supposed += count;
  };
  recall(moves_seen_, layout_.moves);
  recall(results_seen_, layout_.results);
  return number;
}

std::optional<Hand> Team::choose(Random& random) {
  // After the first rounds nothing is supposed any more, and all remember the same.
  const bool alike = std::ssize(moves_seen_) >= layout_.memory();
  const std::size_t common = situation(members_.front());
  for (std::size_t member = 0; member < members_.size(); ++member) {
    const Genes& genes = members_[member];
    const bool whim = caprices_[member] > 0 && random.chance(caprices_[member]);
    intentions_[member] = whim ? any_hand(random) : genes[alike ? common : situation(genes)];
  }
  if (speaker_ == Speaker::vote) {
    const std::array hands{Hand::rock, Hand::paper, Hand::scissors};
    return std::ranges::max(hands, {}, [&](Hand hand) { return std::ranges::count(intentions_, hand); });
  }
  if (speaker_ == Speaker::random && moves_seen_.empty()) speaking_ = random.below(members_.size());
  if (speaker_ == Speaker::leader) speaking_ = std::ranges::max_element(scores_) - scores_.begin();
  return intentions_[speaking_];
}

void Team::observe(Hand own, Hand other) {
  for (std::size_t member = 0; member < members_.size(); ++member)
    scores_[member] += points_of(result_of(intentions_[member], other));
  moves_seen_.push_back(static_cast<std::uint8_t>(other));
  results_seen_.push_back(static_cast<std::uint8_t>(result_of(own, other)));
}

std::vector<double> Team::gains() const {
  std::vector<double> gains(scores_.begin(), scores_.end());
  for (double& gain : gains) gain /= static_cast<double>(std::max<std::size_t>(1, moves_seen_.size()));
  return gains;
}

}  // namespace damier::studies::rps
