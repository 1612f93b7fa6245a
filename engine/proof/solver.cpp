#include "engine/proof/solver.hpp"

#include <cmath>

#include "engine/proof/proof_lines.hpp"

namespace damier {
namespace {

// Each round has more nodes than the one before, and shares them among all that is open.
constexpr double kFirstRound = 400, kGrowth = 1.3, kMaxRound = 1e12;
constexpr double kShareOfSearch = 0.05;
constexpr double kFirstMovesWeight = 8;  // A second solution matters more than a choice later in the line.

// The share of the nodes that a claim gets, by how likely the search's score makes it. Each gets some, since problems
// are chosen for being misjudged, and above all the win of the side to move.
double share_of(Claim claim, Colour mover, Score score) {
  constexpr double kMinShare = 0.015, kMinShareOfMoversWin = 0.3;
  const auto chance_to_win = [](Score lead) { return 1 / (1 + std::exp((18.0 - std::clamp(lead, -500, 500)) / 8)); };
  const double win = chance_to_win(score), loss = chance_to_win(-score);
  if (claim.at_least == Outcome::draw) return std::max((1 - win - loss) / 2, kMinShare);
  return claim.prover == mover ? std::max(win, kMinShareOfMoversWin) : std::max(loss, kMinShare);
}

class Solver {
 public:
  Solver(Prover& prover, std::uint64_t max_nodes, const std::function<bool()>& must_stop)
      : prover_(prover), max_nodes_(max_nodes), must_stop_(must_stop) {}

  Solution solve(const Game& game) {
    const Colour mover = game.position().side;
    Solution solution{.verdict = verdict_of(prover_, game)};
    if (game.ending()) return solution;
    for (double nodes = kFirstRound; !solution.best || (!solution.verdict.exact() && !is_over()); nodes *= kGrowth) {
      const SearchResult opinion = work_on(game, solution.verdict, nodes, std::nullopt);
      solution.best = opinion.best;
      solution.score = opinion.score;
    }
    if (const std::optional<Claim> claim = solution.verdict.best_claim(mover)) solution.line = explain(game, *claim);

    for (const Move move : legal_moves(game.position())) {
      const Verdict of_move = verdict_of(prover_, after(game, move)).for_opponent();
      solution.moves.push_back({move, of_move & Verdict{.at_most = solution.verdict.at_most}});
      if (!solution.line.empty() && move == solution.line.front().move)
        std::swap(solution.moves.front(), solution.moves.back());
    }
    solution.nodes = prover_.nodes();
    return solution;
  }

 private:
  [[nodiscard]] std::uint64_t nodes_left() const { return max_nodes_ - std::min(prover_.nodes(), max_nodes_); }
  [[nodiscard]] bool is_over() const { return nodes_left() == 0 || must_stop_(); }

  // One round on the claims that are open, and that would settle the question if there is one.
  SearchResult work_on(const Game& game, Verdict& verdict, double nodes, std::optional<Claim> question) {
    const Colour mover = game.position().side;
    const auto settles = [&](Verdict it, Claim claim) { return it.proves(claim, mover) || it.refutes(claim, mover); };
    const auto count = [&](double share) {
      return 1 + std::min(static_cast<std::uint64_t>(share * std::min(nodes, kMaxRound)), nodes_left());
    };
    SearchResult opinion = prover_.ask_search(game, count(kShareOfSearch), must_stop_);
    for (const Claim claim : all_claims(mover)) {
      const Verdict with_it = verdict & Verdict::of(claim, mover);
      if (settles(verdict, claim) || (question && (settles(verdict, *question) || !settles(with_it, *question))))
        continue;
      if (!is_over() && prover_.prove(game, claim, count(share_of(claim, mover, opinion.score)), must_stop_))
        verdict = with_it;
    }
    return opinion;
  }

  // A proof of another move may give a shorter line, which then has other moves beside it.
  std::vector<SolutionPly> explain(const Game& game, Claim claim) {
    ProofLines lines(prover_, game, claim, [this] { return is_over(); });
    for (double nodes = kFirstRound / 4; !is_over(); nodes *= 2) {
      const std::vector<Game> open = lines.main_line().open;
      if (open.empty()) break;
      for (const Game& other : open) {
        if (is_over()) break;
        Verdict verdict = verdict_of(prover_, other);
        work_on(other, verdict, nodes * (other.moves().size() == game.moves().size() + 1 ? kFirstMovesWeight : 1),
                claim);
      }
    }
    return lines.with_variations(lines.main_line().plies);
  }

  Prover& prover_;
  std::uint64_t max_nodes_;
  const std::function<bool()>& must_stop_;
};

std::vector<Move> moves_where(const Solution& solution, const std::function<bool(Verdict)>& is_wanted) {
  std::vector<Move> moves;
  for (const auto& [move, verdict] : solution.moves)
    if (is_wanted(verdict)) moves.push_back(move);
  return moves;
}

}  // namespace

std::vector<Move> Solution::keeping_moves() const {
  return moves_where(*this, [&](Verdict move) { return move.at_least >= verdict.at_least; });
}

std::vector<Move> Solution::open_moves() const {
  return moves_where(*this,
                     [&](Verdict move) { return move.at_least < verdict.at_least && move.allows(verdict.at_least); });
}

Solution solve(Prover& prover, const Game& game, std::uint64_t max_nodes, const std::function<bool()>& must_stop) {
  prover.begin(game);
  return Solver(prover, max_nodes, must_stop).solve(game);
}

}  // namespace damier
