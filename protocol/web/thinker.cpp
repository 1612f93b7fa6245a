#include "protocol/web/thinker.hpp"

#include <algorithm>
#include <array>

#include "engine/analysis/annotation.hpp"
#include "engine/analysis/review.hpp"
#include "engine/endgames/table_play.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/web/referee.hpp"
#include "protocol/web/solution_view.hpp"
#include "protocol/web/tree_pdn.hpp"

namespace damier::web {
namespace {

// A phone's browser ends a page that takes much memory.
constexpr int kHashMegabytes = 32;
constexpr int kSearchCacheMegabytes = 128, kProbeCacheMegabytes = 4;

constexpr std::uint64_t kNodesForDrawOffer = 200'000;
constexpr std::size_t kPliesBeforeAgreeing = 40;
constexpr Score kLevelWithin = 10, kClearlyWorse = -40;

// A puzzle's move is refused only by a search that is this many times longer than the first.
constexpr std::uint64_t kLongerBeforeRefusing = 5;

Milliseconds time_in(const Json& request, const char* key) { return Milliseconds(request.at(key).get<double>()); }

Limits limits_in(const Json& request) {
  constexpr std::int64_t kMaxLimit = 1'000'000'000'000;
  Limits limits;
  if (request.contains("milliseconds"))
    limits.move_time = Milliseconds(parse_real("milliseconds", text_of(request["milliseconds"]), 0, kMaxLimit));
  if (request.contains("nodes")) limits.nodes = parse_integer("nodes", text_of(request["nodes"]), 1, kMaxLimit);
  if (request.contains("depth"))
    limits.depth = static_cast<int>(parse_integer("depth", text_of(request["depth"]), 1, kMaxDepth));
  if (const auto clock = request.find("clock"); clock != request.end())
    limits.clock = {.remaining = time_in(*clock, "remaining"), .increment = time_in(*clock, "increment")};
  return limits;
}

// People play on past a draw that nobody claimed, and every move would then score as one.
Game game_to_search(const Json& request) {
  const Game whole = game_in(request);
  Game game(whole.start());
  for (const Move move : whole.moves()) {
    game.play(move);
    if (game.ending()) game = Game(game.position());
  }
  return game;
}

Json table_value_view(const TableValue& value) {
  return {{"outcome", outcome_name(value.outcome())}, {"distance", value.distance()}};
}

// For tables without distances, which cannot tell what the game's past has changed.
std::vector<RankedMove> rank_by_outcome(const EndgameTables& tables, const Position& position) {
  if (!tables.lacks_distances(position)) return {};
  std::vector<RankedMove> ranked;
  for (const Move move : legal_moves(position)) {
    const std::optional<Outcome> reply = tables.outcome(position.after(move));
    if (!reply) return {};
    ranked.push_back({move, {.in_game = TableValue(opposite(*reply), 0)}});
  }
  std::ranges::stable_sort(ranked, std::greater{}, &RankedMove::worth);
  return ranked;
}

Json optional_move_view(std::optional<Move> move) { return move ? move_view(*move) : Json(); }

Json reviewed_move_view(const analysis::MoveAnalysis& move) {
  const SearchInfo* const better = move.alternatives.empty() ? nullptr : &move.alternatives.front();
  const bool is_best_known = better != nullptr ? better->is_from_tables : move.is_known_draw;
  return {{"grade", name_of(move.grade())},
          {"score", score_view(move.score, move.position, move.wdl, move.is_known_draw)},
          {"bestScore", score_view(move.best_score(), move.position, move.wdl, is_best_known)},
          {"better", better != nullptr ? move_view(better->line.front()) : Json()}};
}

}  // namespace

Thinker::Thinker(Progress progress, bool has_book)
    : progress_(std::move(progress)),
      has_book_(has_book),
      engine_({.hash_megabytes = kHashMegabytes, .endgame_cache_megabytes = kSearchCacheMegabytes}),
      tables_(std::make_unique<EndgameTables>(EndgameSettings{.cache_megabytes = kProbeCacheMegabytes})) {}

void Thinker::prepare(const Json& request) {
  const std::string network = request.value("network", "");
  if (network != engine_.options().weights_file) engine_.set_option("WeightsFile", network);
  engine_.set_option("Level", text_of(request.value("level", Json(kFullStrength))));
  engine_.set_option("Seed", text_of(request.value("seed", Json(0))));
  engine_.set_option("MultiPV", text_of(request.value("lines", Json(1))));
  engine_.set_option("OwnBook", has_book_ && engine_.options().book_suits_network() ? "true" : "false");
  engine_.set_game(game_to_search(request));
}

Json Thinker::line_view(const SearchInfo& info) const {
  return {{"score", score_view(info.score, engine_.game().position(), engine_.wdl(), info.is_from_tables)},
          {"moves", moves_view(info.line)}};
}

Json Thinker::use_tables(const Json& request) {
  const std::string folder = text_in(request, "folder");
  engine_.set_option("EndgamePath", folder);
  tables_ = std::make_unique<EndgameTables>(
      EndgameSettings{.folder = path_from(folder), .cache_megabytes = kProbeCacheMegabytes});
  return {{"pieces", tables_->max_pieces()}, {"faults", tables_->take_faults()}};
}

Json Thinker::probe(const Json& request) {
  const Game game = game_to_search(request);
  std::vector<RankedMove> ranked = rank_moves(*tables_, game, legal_moves(game.position()));
  if (ranked.empty()) ranked = rank_by_outcome(*tables_, game.position());
  Json moves = Json::array();
  for (const RankedMove& each : ranked)
    moves.push_back({{"move", move_view(each.move)}, {"value", table_value_view(each.worth.in_game)}});
  return {{"result", pdn::result_text(result_by_tables(*tables_, game))},
          {"moves", std::move(moves)},
          {"faults", tables_->take_faults()}};
}

Json Thinker::choose_move(const Json& request) {
  prepare(request);
  const SearchResult result = engine_.search(limits_in(request));
  if (!result.best) throw Error("there is no move to make");
  const SearchInfo& best = result.lines.at(0);
  Json view = line_view(best);
  view.update({{"move", move_view(*result.best)}, {"depth", best.depth}, {"nodes", result.nodes}});
  return view;
}

Json Thinker::analyse(const Json& request) {
  prepare(request);
  const MoveList moves = legal_moves(engine_.game().position());
  const std::size_t line_count = std::min<std::size_t>(engine_.options().multi_pv, moves.size());
  Json lines = Json::array(), best{{"depth", 0}, {"nodesPerSecond", 0}, {"lines", lines}};
  const auto on_info = [&](const SearchInfo& info) {
    if (info.rank == 1) lines.clear();
    lines.push_back(line_view(info));
    if (lines.size() != line_count) return;
    best = {{"depth", info.depth}, {"nodesPerSecond", info.nodes_per_second()}, {"lines", lines}};
    progress_(best);
  };
  // Naming the moves keeps the engine from its book, and from answering at once when there is only one.
  Limits limits = limits_in(request);
  limits.searchmoves = {moves.begin(), moves.end()};
  static_cast<void>(engine_.search(limits, {.on_info = on_info}));
  best["faults"] = engine_.take_faults();
  return best;
}

// The engine takes a draw when it stands worse, and in a level game once the opening is well behind.
Json Thinker::accepts_draw(const Json& request) {
  prepare(request);
  const Game& game = engine_.game();
  const Score for_mover = engine_.search({.nodes = kNodesForDrawOffer}).score;
  const Score score = colour_view(game.position().side) == text_in(request, "side") ? for_mover : -for_mover;
  const bool is_late = game.moves().size() >= kPliesBeforeAgreeing || tables_->outcome(game.position());
  return score <= (is_late ? kLevelWithin : kClearlyWorse);
}

Json Thinker::review(const Json& request) {
  prepare(request);
  const pdn::Record record = read_record(text_in(request, "pdn"));
  const auto on_move = [&](std::size_t ply, const analysis::MoveAnalysis&) {
    progress_(record.line.plies.size() - ply);
  };
  const analysis::GameReview review =
      analysis::review_game(engine_, record, limits_in(request), {.on_move = on_move}).value_or(analysis::GameReview{});
  Json moves = Json::array();
  for (const analysis::MoveAnalysis& move : review.moves) moves.push_back(reviewed_move_view(move));
  return {{"moves", std::move(moves)},
          {"losingPly", review.losing_ply ? Json(*review.losing_ply) : Json()},
          {"pdn", pdn_of(tree_of(analysis::annotated(record, review.moves)))}};
}

// Each of the two moves gets the same search from an empty hash table, so nothing that came before has a say.
Json Thinker::judge(const Json& request) {
  prepare(request);
  const Game game = engine_.game();
  const auto is_sound_at = [&](std::uint64_t nodes) {
    const auto score_of = [&](const char* key) {
      engine_.new_game();
      engine_.set_game(game);
      const Move move = parse_move(game.position(), text_in(request, key));
      return analysis::scored_lines(engine_, {move}, {.nodes = nodes}, {}).front().score;
    };
    return analysis::grade_of(score_of("answer"), score_of("move"), game.position(), engine_.wdl()) ==
           analysis::Grade::sound;
  };
  const std::uint64_t nodes = request.at("nodes");
  return is_sound_at(nodes) || is_sound_at(kLongerBeforeRefusing * nodes);
}

Json Thinker::solve(const Json& request) {
  prepare(request);
  const Solution solution = engine_.solve(limits_in(request));
  Json view = solution_view(solution, engine_.game().position(), engine_.wdl());
  view["faults"] = engine_.take_faults();
  return view;
}

Json Thinker::pose_problem(const Json& request) {
  prepare({{"pdn", request.at("pdn")}, {"place", ""}});
  const pdn::Record problem = tree_in(request).header();
  const PosedProblem posed = Referee(engine_, request.at("nodes")).pose(problem.start, problem.result());
  return {{"player", colour_view(posed.task.player)},
          {"goal", posed.task.goal ? Json(outcome_name(*posed.task.goal)) : Json()},
          {"refutesStated", posed.refutes_stated},
          {"defence", optional_move_view(posed.defence)}};
}

Json Thinker::judge_problem(const Json& request) {
  constexpr std::array<std::string_view, 3> kKinds{"fails", "keeps", "solves"}, kBases{"none", "search", "proof"};
  prepare(request);
  Task task{.player = text_in(request, "player") == colour_view(Colour::black) ? Colour::black : Colour::white};
  if (!request.at("goal").is_null())
    task.goal = text_in(request, "goal") == outcome_name(Outcome::win) ? Outcome::win : Outcome::draw;
  const Ruling ruling =
      Referee(engine_, request.at("nodes")).judge(cursor_in(request).game(), task, request.at("isTrusted"));
  return {{"kind", kKinds[static_cast<std::size_t>(ruling.kind)]},
          {"basis", kBases[static_cast<std::size_t>(ruling.basis)]},
          {"goal", outcome_name(ruling.goal)},
          {"pliesBack", ruling.plies_back},
          {"defence", optional_move_view(ruling.defence)}};
}

}  // namespace damier::web
