#include <nlohmann/json.hpp>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "training/games/tournament.hpp"
#include "training/report/report.hpp"

namespace damier::report {
namespace {

// By the number of plies played. The game is the main line from its last set-up, and so has the last of the plies.
Json comments_on(const pdn::Line& line, std::size_t plies) {
  Json comments = Json::object();
  if (!line.preface.empty()) comments["0"] = join(line.preface, " ");
  std::size_t played = 0;
  for (const pdn::Ply& ply : std::span(line.plies).last(plies)) {
    ++played;
    if (!ply.comments.empty()) comments[fmt::format("{}", played)] = join(ply.comments, " ");
  }
  return comments;
}

// Each with what the rules make of it, as page/data.ts describes. Whole positions would be five times as long.
std::string moves_of(const Game& game) {
  std::vector<std::string> moves;
  Position position = game.start();
  for (const Move move : game.moves()) {
    position = position.after(move);
    std::vector<int> captured;
    for (const Square square : move.jumped()) captured.push_back(number(square));
    moves.push_back(to_text(move) + letter_on(position, move.to(), '.') + join(captured, ","));
  }
  return join(moves, " ");
}

// Without a Termination tag, the rules and the preset tell.
std::string_view termination_of(const pdn::Record& record, const Game& game, Preset preset) {
  if (const std::string_view tag = record.tag("Termination"); !tag.empty() || !record.result()) return tag;
  const std::optional<Ending> ending = game.ending();
  // The paper's games go on through any repetition: the limit is their only draw.
  if (preset == Preset::paper && record.result() == Result::draw) return "stopped by the move limit";
  if (ending && ending->result == record.result()) return to_text(static_cast<Termination>(ending->cause));
  return preset == Preset::paper ? "" : "adjudication";
}

Json replay_of(int generation, const pdn::Record& record, Preset preset, double material_weight) {
  const Game game = record.game();
  const std::optional<Result> result = record.result();
  return {{"generation", generation},
          {"black", record.tag("Black")},
          {"white", record.tag("White")},
          {"value", result ? Json(value_for_black({game, *result}, material_weight)) : Json()},
          {"result", pdn::result_text(result)},
          {"start", letters_of(game.start(), '.')},
          {"whiteStarts", game.start().side == Colour::white},
          {"moves", moves_of(game)},
          {"comments", comments_on(record.line, game.moves().size())},
          {"termination", termination_of(record, game, preset)}};
}

}  // namespace

Json games_part(const RunPaths& paths, const Selection& selection, const Settings& settings, Warnings& warnings) {
  // A preset without this setting counts a draw as a draw.
  const double material_weight = to_real(value_of("material-weight", settings.facts())).value_or(0);
  const Path path = paths.games();
  Json games = Json::array();
  pdn::Reader reader(path);
  for (auto entry = reader.next(); entry;) {
    const auto generation = to_integer(entry->record.tag("Round"));
    if (generation > selection.last()) break;
    if (generation < 1)
      entry->errors.push_back(
          fmt::format("{}: game {}: its Round tag names no generation", path.string(), entry->number));
    auto following = reader.next();
    if (!entry->errors.empty()) {
      if (following) throw Error(entry->errors.front());
      warnings.push_back(entry->errors.front() + "; this last game is taken to be cut short, and is left out");
    } else if (const auto number = static_cast<int>(*generation); selection.has(number)) {
      games.push_back(replay_of(number, entry->record, settings.preset(), material_weight));
    }
    entry = std::move(following);
  }
  return games;
}

}  // namespace damier::report
