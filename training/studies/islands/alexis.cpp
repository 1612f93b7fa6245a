#include "training/studies/islands/alexis.hpp"

#include "engine/support/error.hpp"

namespace damier::studies::islands {
namespace {

constexpr std::array<std::string_view, 3> kResourceCodes{"FR", "FL", "LE"};

class WordReader {
 public:
  explicit WordReader(std::string_view word) : word_(word) {}

  bool take(std::string_view token) {
    skip_blanks();
    if (lower_case(word_.substr(next_, token.size())) != lower_case(token)) return false;
    next_ += token.size();
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) fail(fmt::format("'{}'", token));
  }

  int digit(int greatest, std::string_view what) {
    for (int value = 0; value <= greatest; ++value)
      if (take(fmt::format("{}", value))) return value;
    fail(fmt::format("{} from 0 to {}", what, greatest));
  }

  int number() {
    skip_blanks();
    const std::string_view rest = word_.substr(next_);
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    const std::optional<std::int64_t> value = to_integer(digits);
    if (!value || *value > 9999) fail("a number up to 9999");
    next_ += digits.size();
    return static_cast<int>(*value);
  }

  Resource resource() {
    for (std::size_t kind = 0; kind < kResourceCodes.size(); ++kind)
      if (take(kResourceCodes[kind])) return static_cast<Resource>(kind);
    fail("FR, FL or LE");
  }

  void finish() {
    skip_blanks();
    if (next_ < word_.size()) fail("the end");
  }

  [[noreturn]] void fail(std::string_view expected) const {
    const std::string found = next_ < word_.size() ? in_quotes(word_.substr(next_, 8)) : "the end";
    throw Error("character {}: expected {}, not {}", next_ + 1, expected, found);
  }

 private:
  void skip_blanks() { next_ = std::min(word_.find_first_not_of(" \t\r\n", next_), word_.size()); }

  std::string_view word_;
  std::size_t next_ = 0;
};

Card read_card(WordReader& reader) {
  Card card{reader.take("A")};
  if (!card.lands && !reader.take("E")) reader.fail("a card, which starts with E or A");
  card.tile = reader.digit(2, "a tile");
  card.mission = reader.resource();
  for (Direction& direction : card.directions) direction = kCompass[reader.digit(3, "a direction")];
  return card;
}

}  // namespace

Alexis read_alexis(std::string_view word) {
  WordReader reader(word);
  Alexis alexis{};
  reader.expect("[");
  do {
    if (alexis.cards.size() == kMaxCards) reader.fail(fmt::format("no more than {} cards", kMaxCards));
    alexis.cards.push_back(read_card(reader));
  } while (reader.take(","));
  if (!reader.take("]") && !reader.take("|")) reader.fail("',' or ']'");
  reader.expect("B");
  alexis.points.base = reader.number();
  reader.expect("M");
  alexis.points.per_house = reader.take("-") ? -reader.number() : reader.number();
  reader.finish();
  return alexis;
}

std::string word_of(const Alexis& alexis) {
  std::vector<std::string> cards;
  for (const Card& card : alexis.cards) {
    cards.push_back(fmt::format("{}{}{}", card.lands ? 'A' : 'E', card.tile,
                                kResourceCodes[static_cast<std::size_t>(card.mission)]));
    for (const Direction direction : card.directions) cards.back() += fmt::format("{}", static_cast<int>(direction));
  }
  return fmt::format("[{}]B{}M{}", join(cards, ","), alexis.points.base, alexis.points.per_house);
}

std::vector<Alexis> read_levels(std::string_view text) {
  constexpr std::size_t kMaxLevels = 20;
  std::vector<Alexis> levels;
  read_lines(text, [&](std::string_view line) { levels.push_back(read_alexis(line)); });
  if (levels.size() < 2 || levels.size() > kMaxLevels)
    throw Error("there must be from 2 to {} levels, not {}", kMaxLevels, levels.size());
  return levels;
}

}  // namespace damier::studies::islands
