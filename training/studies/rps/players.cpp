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

class Biased final : public Player {
 public:
  explicit Biased(const std::array<double, 3>& shares) : shares_(shares) {}

  std::optional<Hand> choose(Random& random) override {
    const double drawn = random.uniform(0, shares_[0] + shares_[1] + shares_[2]);
    return drawn < shares_[0] ? Hand::rock : drawn < shares_[0] + shares_[1] ? Hand::paper : Hand::scissors;
  }
  void observe(Hand /*own*/, Hand /*other*/) override {}

 private:
  std::array<double, 3> shares_;
};

class Cycling final : public Player {
 public:
  explicit Cycling(std::vector<Hand> hands) : hands_(std::move(hands)) {}

  std::optional<Hand> choose(Random& /*random*/) override { return hands_[round_ % hands_.size()]; }
  void observe(Hand /*own*/, Hand /*other*/) override { ++round_; }

 private:
  std::vector<Hand> hands_;
  std::size_t round_ = 0;
};

// Opens at random, and then answers the last round by a rule.
class Reacting final : public Player {
 public:
  using Rule = Hand (*)(Hand own, Hand other);
  explicit Reacting(Rule rule) : rule_(rule) {}

  std::optional<Hand> choose(Random& random) override { return next_ ? *next_ : any_hand(random); }
  void observe(Hand own, Hand other) override { next_ = rule_(own, other); }

 private:
  Rule rule_;
  std::optional<Hand> next_;
};

Hand counter(Hand /*own*/, Hand other) { return beating(other); }
Hand win_stay(Hand own, Hand other) { return result_of(own, other) == Result::win ? own : beating(own); }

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
  if (name == "uniform") return copies_of(Biased({1, 1, 1}));
  if (name == "counter") return copies_of(Reacting(counter));
  if (name == "win-stay") return copies_of(Reacting(win_stay));
  if (name == "spotter") return copies_of(Spotter());
  const std::string_view detail = name.substr(name.find(':') + 1);
  if (name.starts_with("biased:")) return copies_of(Biased(read_shares(detail)));
  if (name.starts_with("cycle:")) {
    if (detail.empty()) throw Error("a cycle needs hands, as in cycle:RRPS");
    return copies_of(Cycling(read_hands(detail)));
  }
  if (name.starts_with("strategy:")) {
    const Genes genes = read_hands(detail);
    if (genes.size() != layout.genes())
      throw Error("a strategy with this memory and caprice has {} genes, not {}", layout.genes(), genes.size());
    return copies_of(Team(layout, {genes}));
  }
  throw Error("{} is none of the players:\n{}", in_quotes(name), kPlayerKinds);
}

}  // namespace damier::studies::rps
