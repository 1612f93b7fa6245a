#include "training/games/openings.hpp"

#include <algorithm>
#include <array>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/storage/text_file.hpp"

namespace damier {
namespace {

struct BallotSet {
  std::string_view name;
  std::vector<Game> (*make)();
};
constexpr std::array<BallotSet, 3> kBallotSets{
    {{"3move", three_move_ballots}, {"2move", two_move_ballots}, {"11man", eleven_man_ballots}}};

Game playable(Game opening, std::optional<std::size_t> max_plies) {
  while (max_plies && opening.moves().size() > *max_plies) opening.undo();
  if (opening.ending()) throw Error("the game is already over");
  return opening;
}

bool looks_like_pdn(std::string_view line) {
  line = trim(line);
  return line.starts_with('[') || line.starts_with('{') || line.starts_with("1.");
}

Game opening_on(std::string_view line) {
  constexpr std::string_view kMoves = "moves";
  const std::size_t keyword = line.find(kMoves);
  const std::string_view start = trim(line.substr(0, keyword));
  const bool has_start = start == "startpos" || start.find(':') != std::string_view::npos;
  Game game(has_start && start != "startpos" ? parse_fen(start) : Position::start());
  if (has_start) line = keyword == std::string_view::npos ? "" : line.substr(keyword + kMoves.size());
  for (const std::string_view move : split_words(line)) game.play(parse_move(game.position(), move));
  return game;
}

std::vector<Game> openings_on_lines(const std::string& name, std::span<const std::string_view> lines,
                                    std::optional<std::size_t> max_plies) {
  std::vector<Game> openings;
  for (std::size_t line = 0; line < lines.size(); ++line) try {
      const std::string_view text = trim(lines[line].substr(0, lines[line].find('#')));
      if (!text.empty()) openings.push_back(playable(opening_on(text), max_plies));
    } catch (const Error& error) {
      throw Error("{}:{}: {}", name, line + 1, error.what());
    }
  return openings;
}

std::vector<Game> openings_in_pdn(const std::string& name, std::string_view text,
                                  std::optional<std::size_t> max_plies) {
  std::vector<Game> openings;
  pdn::Reader reader(name, text);
  while (const auto entry = reader.next()) {
    if (!entry->errors.empty()) throw Error(entry->errors.front());
    try {
      openings.push_back(playable(entry->record.game(), max_plies));
    } catch (const Error& error) {
      throw Error("{}: game {}: {}", name, entry->number, error.what());
    }
  }
  return openings;
}

}  // namespace

bool names_ballots(std::string_view name) { return std::ranges::count(kBallotSets, name, &BallotSet::name) > 0; }

std::vector<Game> load_openings(const std::string& name, std::optional<std::size_t> max_plies) {
  if (const auto* const set = std::ranges::find(kBallotSets, name, &BallotSet::name); set != kBallotSets.end()) {
    std::vector<Game> ballots = set->make();
    for (Game& ballot : ballots) ballot = playable(std::move(ballot), max_plies);
    return ballots;
  }
  const std::string text = read_text_file(name, kMaxOpeningsBytes);
  const std::vector<std::string_view> lines = split(text, '\n');
  const bool is_pdn = lower_case(name).ends_with(".pdn") || std::ranges::any_of(lines, looks_like_pdn);
  std::vector<Game> openings =
      is_pdn ? openings_in_pdn(name, text, max_plies) : openings_on_lines(name, lines, max_plies);
  if (openings.empty()) throw Error("{}: it holds no opening", name);
  return openings;
}

namespace {

constexpr std::array kMenToRemove{0, 0, 0, 0, 0, 0, 0, 0, 2, 3, 4, 6};
constexpr int kMinPliesAtRandom = 2, kMaxPliesAtRandom = 14;
// Openings in which a side is a piece behind teach little, and are kept this seldom.
constexpr double kChanceOfUneven = 0.04;

Squares less_some(Squares men, int count, Random& random) {
  while (count > 0) {
    const Square square = square_at(random.below(kSquareCount));
    if (men.has(square)) --count;
    men -= Squares(square);
  }
  return men;
}

}  // namespace

Game random_opening(Random random) {
  const int removed = random.pick(kMenToRemove);
  const int plies = kMinPliesAtRandom + random.below(kMaxPliesAtRandom - kMinPliesAtRandom + 1);
  for (;;) {
    const Squares black = less_some(Position::start().own, removed, random);
    Position position{black, less_some(Position::start().other, removed, random), Squares()};
    for (int ply = 0; can_move(position) && (ply < plies || must_capture(position)); ++ply)
      position = position.after(random.pick(legal_moves(position)));
    if (!can_move(position)) continue;
    if (position.own.count() == position.other.count() || random.chance(kChanceOfUneven)) return Game(position);
  }
}

}  // namespace damier
