#include "training/studies/rps/players.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "engine/support/error.hpp"

namespace damier::studies::rps {
namespace {

constexpr std::array<std::string_view, 3> kHandNames{"rock", "paper", "scissors"};

class Human final : public Player {
 public:
  std::optional<Hand> choose(Random& /*random*/) override {
    for (std::string line; std::cerr << "Your hand (r, p, s, or q to stop): ", std::getline(std::cin, line);) {
      const std::string word = lower_case(trim(line));
      if (word == "q" || word == "quit") break;
      for (std::size_t hand = 0; hand < kHandNames.size(); ++hand)
        if (!word.empty() && kHandNames[hand].starts_with(word)) return hand_of(hand);
      std::cerr << in_quotes(word) << " is no hand.\n";
    }
    std::cerr << '\n';
    return std::nullopt;
  }

  void observe(Hand own, Hand other) override {
    constexpr std::array kVerdicts{"a draw", "you win", "you lose"};
    std::cerr << fmt::format("{} against {}: {}\n", kHandNames[digit_of(own)], kHandNames[digit_of(other)],
                             kVerdicts[static_cast<std::size_t>(result_of(own, other))]);
  }
};

struct Round {
  Hand own, other;
};

// Follows a rule that knows only how many rounds have been played, and the last of them.
class RulePlayer final : public Player {
 public:
  using Rule = std::function<Hand(std::size_t rounds, Round last, Random& random)>;
  explicit RulePlayer(Rule rule) : rule_(std::move(rule)) {}

  std::optional<Hand> choose(Random& random) override { return rule_(rounds_, last_, random); }
  void observe(Hand own, Hand other) override {
    last_ = {own, other};
    ++rounds_;
  }

 private:
  Rule rule_;
  std::size_t rounds_ = 0;
  Round last_{};
};

RulePlayer biased(const std::array<double, 3>& shares) {
  return RulePlayer([shares](std::size_t /*rounds*/, Round /*last*/, Random& random) {
    const double drawn = random.uniform(0, shares[0] + shares[1] + shares[2]);
    return drawn < shares[0] ? Hand::rock : drawn < shares[0] + shares[1] ? Hand::paper : Hand::scissors;
  });
}

RulePlayer cycling(const std::vector<Hand>& hands) {
  if (hands.empty()) throw Error("a cycle needs hands, as in cycle:RRPS");
  return RulePlayer([hands](std::size_t rounds, Round /*last*/, Random&) { return hands[rounds % hands.size()]; });
}

Hand counter(std::size_t rounds, Round last, Random& random) {
  return rounds == 0 ? any_hand(random) : beating(last.other);
}

Hand win_stay(std::size_t rounds, Round last, Random& random) {
  if (rounds == 0) return any_hand(random);
  return result_of(last.own, last.other) == Result::win ? last.own : beating(last.own);
}

// Its own last three hands are all that a strategy of 30 genes sees, so it learns that strategy's whole table.
class Spotter final : public Player {
 public:
  std::optional<Hand> choose(Random& random) override {
    std::array hands{Hand::rock, Hand::paper, Hand::scissors};
    random.shuffle(hands);
    return beating(std::ranges::max(hands, {}, [&](Hand hand) { return answers_[last_three_][digit_of(hand)]; }));
  }

  void observe(Hand own, Hand other) override {
    ++answers_[last_three_][digit_of(other)];
    last_three_ = (3 * last_three_ + digit_of(own)) % answers_.size();
  }

 private:
  std::array<std::array<int, 3>, 27> answers_{};
  std::size_t last_three_ = 0;
};

template <typename Kind>
PlayerMaker copies_of(Kind player) {
  return [player = std::move(player)]() -> std::unique_ptr<Player> { return std::make_unique<Kind>(player); };
}

std::array<double, 3> read_shares(std::string_view text) {
  const std::vector<std::string_view> words = split(text, ',');
  if (words.size() != 3) throw Error("a bias is three numbers, as in biased:5,3,2, not {}", in_quotes(text));
  std::array<double, 3> shares{};
  for (std::size_t hand = 0; hand < 3; ++hand)
    shares[hand] = parse_real(fmt::format("the share of {}", kHandNames[hand]), trim(words[hand]), 0, 1e9);
  if (std::ranges::max(shares) == 0) throw Error("a bias needs a share above 0");
  return shares;
}

}  // namespace

PlayerMaker read_player(std::string_view name, const Layout& layout) {
  if (name == "human") return copies_of(Human());
  if (name == "uniform") return copies_of(biased({1, 1, 1}));
  if (name == "counter") return copies_of(RulePlayer(counter));
  if (name == "win-stay") return copies_of(RulePlayer(win_stay));
  if (name == "spotter") return copies_of(Spotter());
  const std::string_view detail = name.substr(name.find(':') + 1);
  if (name.starts_with("biased:")) return copies_of(biased(read_shares(detail)));
  if (name.starts_with("cycle:")) return copies_of(cycling(read_hands(detail)));
  if (name.starts_with("strategy:")) {
    const Genes genes = read_hands(detail);
    if (genes.size() != layout.genes())
      throw Error("a strategy with this memory and caprice has {} genes, not {}", layout.genes(), genes.size());
    return copies_of(Ensemble(layout, {genes}));
  }
  throw Error("{} is none of the players:\n{}", in_quotes(name), kPlayerKinds);
}

MatchScore play_match(Player& player, Player& opponent, int rounds, const Random& random) {
  Random for_player = random.fork("player"), for_opponent = random.fork("opponent");
  MatchScore score;
  while (score.rounds() < rounds) {
    const std::optional<Hand> own = player.choose(for_player);
    const std::optional<Hand> other = own ? opponent.choose(for_opponent) : std::nullopt;
    if (!own || !other) break;
    player.observe(*own, *other);
    opponent.observe(*other, *own);
    const Result result = result_of(*own, *other);
    ++(result == Result::win ? score.wins : result == Result::loss ? score.losses : score.draws);
  }
  return score;
}

std::size_t Layout::situations() const {
  std::size_t count = 1;
  for (int item = 0; item < memory(); ++item) count *= 3;
  return count;
}

double Layout::caprice(const Genes& genes) const {
  double value = 0, max = 0;
  for (const Hand digit : std::span(genes).last(caprice_genes)) {
    value = 3 * value + digit_of(digit);
    max = 3 * max + 2;
  }
  return caprice_genes == 0 ? 0 : value / max;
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

Ensemble::Ensemble(const Layout& layout, std::vector<Genes> members, Decision decision)
    : layout_(layout),
      members_(std::move(members)),
      decision_(decision),
      choices_(members_.size()),
      scores_(members_.size()) {
  for (const Genes& genes : members_) caprices_.push_back(layout.caprice(genes));
}

std::size_t Ensemble::situation(const Genes& genes) const {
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

std::optional<Hand> Ensemble::choose(Random& random) {
  // After the first rounds nothing is supposed any more, and all remember the same.
  const bool alike = std::ssize(moves_seen_) >= layout_.memory();
  const std::size_t common = situation(members_.front());
  for (std::size_t member = 0; member < members_.size(); ++member) {
    const Genes& genes = members_[member];
    const bool at_random = caprices_[member] > 0 && random.chance(caprices_[member]);
    choices_[member] = at_random ? any_hand(random) : genes[alike ? common : situation(genes)];
  }
  if (decision_ == Decision::vote) {
    const std::array hands{Hand::rock, Hand::paper, Hand::scissors};
    return std::ranges::max(hands, {}, [&](Hand hand) { return std::ranges::count(choices_, hand); });
  }
  if (decision_ == Decision::random && moves_seen_.empty()) playing_ = random.below(members_.size());
  if (decision_ == Decision::leader) playing_ = std::ranges::max_element(scores_) - scores_.begin();
  return choices_[playing_];
}

void Ensemble::observe(Hand own, Hand other) {
  for (std::size_t member = 0; member < members_.size(); ++member)
    scores_[member] += points_of(result_of(choices_[member], other));
  moves_seen_.push_back(static_cast<std::uint8_t>(other));
  results_seen_.push_back(static_cast<std::uint8_t>(result_of(own, other)));
}

std::vector<double> Ensemble::gains() const {
  std::vector<double> gains(scores_.begin(), scores_.end());
  for (double& gain : gains) gain /= static_cast<double>(std::max<std::size_t>(1, moves_seen_.size()));
  return gains;
}

}  // namespace damier::studies::rps
