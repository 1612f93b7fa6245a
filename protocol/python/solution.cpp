#include "protocol/python/solution.hpp"

#include "engine/analysis/solution_text.hpp"
#include "engine/notation/pdn/writer.hpp"

namespace damier::python {
namespace {

// Without a result it has no moves, so that no program takes those of a bound for a solution.
Solution if_exact(const SolvedProblem& problem) {
  return problem.solution.verdict.exact() ? problem.solution : Solution();
}

std::optional<std::string_view> result_of(const SolvedProblem& problem) {
  const std::optional<Outcome> outcome = problem.solution.verdict.exact();
  return outcome ? std::optional(outcome_name(*outcome)) : std::nullopt;
}

std::vector<Move> main_line_of(const SolvedProblem& problem) {
  std::vector<Move> moves;
  for (const SolutionPly& ply : if_exact(problem).line) moves.push_back(ply.move);
  return moves;
}

std::vector<std::size_t> only_moves_of(const SolvedProblem& problem) {
  const std::vector<SolutionPly> line = if_exact(problem).line;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < line.size(); ++place)
    if (line[place].is_only_move) places.push_back(place);
  return places;
}

std::string summary_of(const SolvedProblem& problem) {
  return analysis::solution_summary(problem.solution, problem.position.side);
}

std::string pdn_of(const SolvedProblem& problem) {
  return pdn::to_pdn(
      {.start = problem.position, .line = analysis::solution_line(problem.solution, problem.position.side)});
}

}  // namespace

void bind_solution(nb::module_& module) {
  using Problem = const SolvedProblem&;
  nb::class_<SolvedProblem>(module, "Solution",
                            "What was proved for the side to move. str() says it in words.\n\n"
                            "The lists are empty unless there is a result.")
      .def_prop_ro("result", result_of, "'win', 'draw' or 'loss', or None without a proof.")
      .def_prop_ro(
          "at_least", [](Problem problem) { return outcome_name(problem.solution.verdict.at_least); },
          "The worst result that has not been ruled out.")
      .def_prop_ro(
          "at_most", [](Problem problem) { return outcome_name(problem.solution.verdict.at_most); },
          "The best result that has not been ruled out.")
      .def_prop_ro(
          "moves", [](Problem problem) { return if_exact(problem).keeping_moves(); },
          "The first moves that are proved to keep the result.")
      .def_prop_ro(
          "open_moves", [](Problem problem) { return if_exact(problem).open_moves(); },
          "The first moves that may keep it too.")
      .def_prop_ro("line", main_line_of, "The main line, to an ending that the tables know.")
      .def_prop_ro("only_moves", only_moves_of, "The places in the line at which every other move is proved worse.")
      .def_prop_ro(
          "nodes", [](Problem problem) { return problem.solution.nodes; }, "The positions that were searched.")
      .def("pdn", pdn_of, "The position and its line as PDN, with the other defences as variations.")
      .def("__str__", summary_of)
      .def("__repr__", [](Problem problem) { return fmt::format("<Solution: {}>", summary_of(problem)); });
}

}  // namespace damier::python
