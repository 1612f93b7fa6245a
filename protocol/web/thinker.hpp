#pragma once

#include <functional>
#include <memory>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/engine.hpp"
#include "protocol/web/views.hpp"

namespace damier::web {

// Takes what a long call has found so far.
using Progress = std::function<void(const Json&)>;

// The calls that search or read tables, which are made in a worker. binding/calls.ts says what each takes and gives.
// They are stopped only by ending the worker.
class Thinker {
 public:
  Thinker(Progress progress, bool has_book);

  [[nodiscard]] Json use_tables(const Json& request);
  [[nodiscard]] Json probe(const Json& request);
  [[nodiscard]] Json choose_move(const Json& request);
  [[nodiscard]] Json analyse(const Json& request);
  [[nodiscard]] Json accepts_draw(const Json& request);
  [[nodiscard]] Json review(const Json& request);
  [[nodiscard]] Json judge(const Json& request);
  [[nodiscard]] Json solve(const Json& request);
  [[nodiscard]] Json pose_problem(const Json& request);
  [[nodiscard]] Json judge_problem(const Json& request);

 private:
  // Takes the request's game, and its level, seed, network and number of lines, or else their defaults.
  void prepare(const Json& request);
  [[nodiscard]] Json line_view(const SearchInfo& info) const;

  Progress progress_;
  bool has_book_;
  Engine engine_;
  std::unique_ptr<EndgameTables> tables_;
};

}  // namespace damier::web
