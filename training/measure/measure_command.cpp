#include <iostream>
#include <nlohmann/json.hpp>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/network_file.hpp"
#include "protocol/cli/output_flags.hpp"
#include "training/evolution/paper/paper_games.hpp"
#include "training/games/elo.hpp"
#include "training/games/game_loop.hpp"
#include "training/games/self_play.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxGamesInPdn = 100'000;
constexpr std::string_view kEvent = "Measurement", kOpponent = "piece counter";
// By this an earlier result is known.
constexpr const char* kJsonBeginning = "{\n  \"network\":";

struct MeasureRequest {
  Path network;
  ReplacedOutput json, pdn;
  PaperSettings paper;
  std::uint64_t seed = 1;
  std::size_t games = 1248;
  int threads = available_cores();
  bool by_tables = false;
  double winning_lead = 0;

  explicit MeasureRequest(Arguments arguments) {
    CommandLine line(
        "damier-train measure FILE.net [options]",
        "Plays a network against a player that only counts pieces. Both use the paper's search,\n"
        "and each of the 156 three-move ballots is played with both colours.",
        {"damier-train measure runs/first/best.net", "damier-train measure runs/first/best.net --depth 6",
         "damier-train measure runs/first/best.net --adjudicate-lead 1 --json score.json --pdn games.pdn"});
    Path json_path, pdn_path;
    OutputGuard guard;
    line.operand("FILE.net", network);
    line.integer("games", games, 2, 10'000'000, "how many to play, an even number");
    line.integer("depth", paper.horizon.depth, 1, 12, "the plies that both look ahead");
    line.integer("max-moves", paper.max_moves, 1, 1000, "a game is drawn after this many moves each");
    line.flag("adjudicate-endgames", by_tables, "end a game when the built-in tables know its result");
    line.real("adjudicate-lead", winning_lead, 0, 100,
              "a game that reaches --max-moves goes to a side that leads by this many men; 0 for never");
    line.path("json", json_path, "FILE", "write the result there");
    line.path("pdn", pdn_path, "FILE", "write the games there");
    add_overwrite_flag(line, guard);
    add_threads_flag(line, threads);
    add_seed_flag(line, seed);
    line.parse(arguments);
    if (games % 2 != 0) throw UsageError("--games must be even: each opening is played with both colours");
    if (!pdn_path.empty() && games > kMaxGamesInPdn) throw UsageError("--pdn takes {} games at most", kMaxGamesInPdn);
    guard.reads(network);
    json =
        guard.replacing("--json", json_path, FileKind::beginning_with("the result of a measurement", kJsonBeginning));
    pdn = guard.replacing("--pdn", pdn_path);
  }

  [[nodiscard]] GameRules rules(const EndgameTables& tables) const {
    GameRules rules = paper.rules();
    rules.adjudicate = [this, &tables](const Game& game) -> std::optional<GameEnd> {
      if (const auto known = by_tables ? end_by_tables(tables, game) : std::nullopt) return known;
      if (winning_lead == 0 || std::ssize(game.moves()) < 2 * paper.max_moves) return std::nullopt;
      const Position& position = game.position();
      const float lead = material_lead(position);
      if (std::abs(lead) < winning_lead) return std::nullopt;
      return GameEnd(win_for(lead > 0 ? position.side : opponent(position.side)), Termination::material);
    };
    return rules;
  }
};

std::string json_of(const MeasureRequest& request, const Tally& tally) {
  nlohmann::ordered_json json{{"network", request.network.string()},     {"depth", request.paper.horizon.depth},
                              {"max_moves", request.paper.max_moves},    {"adjudicate_endgames", request.by_tables},
                              {"adjudicate_lead", request.winning_lead}, {"seed", request.seed},
                              {"pentanomial", tally.pentanomial}};
  json.update(results_of({kOpponent, tally}));
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace

int measure_command(Arguments arguments) {
  MeasureRequest request(arguments);
  const PackedNetwork network(load_network(request.network).network);
  const EndgameTables tables;
  const std::string name = request.network.filename().string(), counter(kOpponent);
  std::string games;
  std::int64_t round = 0;
  const auto keep = [&](const GamePair& pair) {
    if (!request.pdn) return;
    games += to_pdn({name, counter, pair.as_black}, kEvent, ++round);
    games += to_pdn({counter, name, pair.as_white}, kEvent, ++round);
  };
  const Tally tally =
      measure_against_piece_counter(network, request.games / 2, request.paper.horizon, request.rules(tables),
                                    Random(request.seed), WorkerPool(request.threads), keep);
  const Estimate score = estimate_score(tally);
  std::cout << fmt::format("{} games against the piece counter: {}, score {} (95%: {} to {}), Elo {}", tally.games(),
                           to_text(tally), percent(score.value), percent(score.low), percent(score.high),
                           elo_text(estimate_elo(tally)))
            << std::endl;
  request.pdn.replace(games);
  request.json.replace(json_of(request, tally));
  return 0;
}

}  // namespace damier
