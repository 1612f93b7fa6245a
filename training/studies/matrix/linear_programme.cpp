#include "training/studies/matrix/linear_programme.hpp"

#include <memory>

#include "engine/support/error.hpp"

// Last, because of its macros.
#include <lpsolve/lp_lib.h>

namespace damier::studies::matrix {

std::vector<double> greatest_packing(const Matrix& a) {
  const std::size_t unknowns = a.front().size();
  const std::unique_ptr<lprec, void (*)(lprec*)> owner(make_lp(0, static_cast<int>(unknowns)), delete_lp);
  lprec* const programme = owner.get();
  if (programme == nullptr) throw std::bad_alloc();
  set_verbose(programme, NEUTRAL);
  // The caller has scaled the matrix, and x = 0 is a feasible start for the primal simplex.
  set_scaling(programme, SCALE_NONE);
  set_simplextype(programme, SIMPLEX_PRIMAL_PRIMAL);

  std::vector<double> row(unknowns + 1, 1.0);  // lp_solve counts from 1.
  set_obj_fn(programme, row.data());
  set_maxim(programme);
  for (const std::vector<double>& entries : a) {
    std::copy(entries.begin(), entries.end(), row.begin() + 1);
    if (!add_constraint(programme, row.data(), LE, 1)) throw std::bad_alloc();
  }
  if (const int status = solve(programme); status != OPTIMAL)
    throw Error("the linear programme was not solved: {}", get_statustext(programme, status));
  std::vector<double> x(unknowns);
  get_variables(programme, x.data());
  return x;
}

}  // namespace damier::studies::matrix
