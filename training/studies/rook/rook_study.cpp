#include <algorithm>
#include <array>

#include "engine/search/plain/plain_search.hpp"
#include "training/studies/commands.hpp"
#include "training/studies/common/study.hpp"
#include "training/studies/rook/players.hpp"

namespace damier::studies::rook {
namespace {

constexpr std::array<std::string_view, 5> kPlayerNames{"paper", "shuffled", "quick", "perfect", "random"};
constexpr std::array<std::string_view, 5> kEndingNames{"mate", "stalemate", "rook taken", "repetition", "fifty moves"};

struct Settings : StudySettings {
  std::optional<Position> position;
  int depth = 4;
  std::size_t positions = 300;
  std::vector<Player> whites{Player::paper, Player::shuffled, Player::quick};
  std::vector<Player> blacks{Player::perfect, Player::paper, Player::random};
};

std::string_view name_of(Player player) { return kPlayerNames[static_cast<std::size_t>(player)]; }

void report_solution(const MateTable& table, Report& report) {
  const std::vector<Position> white = legal_positions(true), black = legal_positions(false);
  const auto length = [&](const Position& position) { return table.moves_to_mate(position).value_or(-1); };
  const Position longest = std::ranges::max(white, {}, length);
  Mean mean;
  for (const Position& position : white)
    if (const auto moves = table.moves_to_mate(position)) mean.add(*moves);
  report.section("solution", "The exact solution");
  report.add("positions_with_white_to_move", white.size());
  report.add("won_of_those", mean.count());
  report.add("positions_with_black_to_move", black.size());
  report.add("drawn_of_those", std::ranges::count(black, -1, length));
  report.add("mates", std::ranges::count(black, 0, length));
  report.add("mean_mate", Figure(mean.value(), 2));
  report.add("longest_mate", length(longest));
  report.add("positions_that_need_it", std::ranges::count(white, length(longest), length));
  report.add("for_example", fen_of(longest));
}

Report::Row pairing_row(const MateTable& table, std::span<const Position> starts, Player white, Player black,
                        const Settings& settings) {
  const std::string what = fmt::format("games of {} against {}", name_of(white), name_of(black));
  using Outcome = std::pair<Ending, int>;  // With White's moves.
  const std::vector<Outcome> games = settings.run_jobs(what, starts.size(), [&](std::size_t game) {
    const Playout playout =
        play_out(table, starts[game], white, black, settings.depth, settings.random().fork("games").fork(game));
    return Outcome(playout.ending, playout.white_moves());
  });
  Mean taken, needed;
  for (std::size_t game = 0; game < starts.size(); ++game) {
    if (games[game].first != Ending::mate) continue;
    taken.add(games[game].second);
    needed.add(table.moves_to_mate(starts[game]).value());
  }
  Report::Row row{name_of(white), name_of(black), Figure::share(taken.count() / static_cast<double>(starts.size()))};
  for (const Mean& moves : {taken, needed}) row.push_back(moves.count() > 0 ? Figure(moves.value(), 1) : Figure());
  for (const Ending draw : {Ending::repetition, Ending::fifty_moves, Ending::stalemate, Ending::rook_taken})
    row.emplace_back(std::ranges::count(games, draw, &Outcome::first));
  return row;
}

void report_heuristic(const MateTable& table, const Settings& settings, Report& report) {
  std::vector<Position> starts = legal_positions(true);
  settings.random().fork("positions").shuffle(starts);
  starts.resize(std::min(starts.size(), settings.positions));
  report.section("heuristic", "Games from random positions; the moves are means over the games that end in mate");
  report.add("positions", starts.size());
  report.add("depth", settings.depth);
  report.table("games", {"white", "black", "mated", "moves", "exact_moves", "repetition", "fifty_moves", "stalemate",
                         "rook_taken"});
  for (const Player white : settings.whites)
    for (const Player black : settings.blacks) report.row(pairing_row(table, starts, white, black, settings));
}

void report_search(const MateTable& table, const Position& position, int depth, Report& report) {
  const auto full = plain::minimax(RookEnding(), {position}, depth);
  const auto pruned = plain::alpha_beta(RookEnding(), {position}, depth);
  report.section("position", "The position; values are the paper's, which White wants low");
  report.add("fen", fen_of(position));
  report.add("exact_mate_in", table.moves_to_mate(position));
  report.add("exact_move", full.best ? Figure(move_text(position, table.best_move(position))) : Figure());
  report.add("evaluation", evaluate(position));
  report.add("minimax_value", position.white_to_move ? -full.value : full.value);
  report.add("minimax_move", full.best ? Figure(move_text(position, *full.best)) : Figure());
  report.add("minimax_nodes", full.nodes);
  report.add("alpha_beta_nodes", pruned.nodes);
}

void report_games(const MateTable& table, const Position& start, const Settings& settings, Report& report) {
  report.section("play", "Games from the position");
  report.table("games", {"white", "black", "ending", "moves", "line"});
  for (const Player white : settings.whites) {
    for (const Player black : settings.blacks) {
      const Playout game = play_out(table, start, white, black, settings.depth, settings.random());
      std::vector<std::string> line;
      for (std::size_t ply = 1; ply < game.positions.size(); ++ply)
        line.push_back(move_text(game.positions[ply - 1], game.positions[ply]));
      report.row({name_of(white), name_of(black), kEndingNames[static_cast<std::size_t>(game.ending)],
                  game.white_moves(), join(line, " ")});
    }
  }
}

Settings read_settings(Arguments arguments) {
  Settings settings;
  CommandLine line("damier-train study rook [options]",
                   "Solves the chess ending of king and rook against king, and plays it with the paper's minimax.\n"
                   "The players: 'paper' plays the first of its best moves, 'shuffled' any of them, and 'quick' also "
                   "prefers\nnearer mates; 'perfect' follows the solution.",
                   {"damier-train study rook", "damier-train study rook --fen '8/8/8/4k3/8/8/8/R3K3 w' --white quick",
                    "damier-train study rook --positions 175168 --white paper --black perfect"});
  line.option("fen", "FEN", "study this position, of K, R and k, instead of random ones", [&](const std::string& text) {
    settings.position = reading_flag("fen", [&] { return read_fen(text); });
  });
  line.integer("depth", settings.depth, 1, 8, "plies that the minimax looks ahead");
  line.integer("positions", settings.positions, 1, 1'000'000, "how many random positions, of the 175168 in all");
  const auto add_player_flag = [&](const std::string& side, std::vector<Player>& players) {
    line.option(side, "PLAYER", fmt::format("only this player for {}: {}", side, join(kPlayerNames, ", ")),
                [side, &players](const std::string& name) {
                  players = {static_cast<Player>(parse_choice("--" + side, name, kPlayerNames))};
                });
  };
  add_player_flag("white", settings.whites);
  add_player_flag("black", settings.blacks);
  settings.parse(line, arguments);
  if (settings.position && !line.given("white")) settings.whites = {Player::paper, Player::perfect};
  if (settings.position && !line.given("black")) settings.blacks = {Player::perfect};
  return settings;
}

}  // namespace
}  // namespace damier::studies::rook

int damier::studies::rook_study(Arguments arguments) {
  using namespace rook;
  const Settings settings = read_settings(arguments);
  const MateTable table;
  Report report;
  if (settings.position) {
    report_search(table, *settings.position, settings.depth, report);
    report_games(table, *settings.position, settings, report);
  } else {
    report_solution(table, report);
    report_heuristic(table, settings, report);
  }
  settings.print(report);
  return 0;
}
