#pragma once

#include "engine/proof/solution.hpp"
#include "protocol/python/bindings.hpp"

namespace damier::python {

// A solution, with the position that it is for.
struct SolvedProblem {
  Position position;
  Solution solution;
};

void bind_solution(nb::module_& module);

}  // namespace damier::python
