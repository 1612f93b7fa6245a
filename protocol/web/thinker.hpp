#pragma once

#include <functional>
#include <memory>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/engine.hpp"
#include "protocol/web/views.hpp"

namespace damier::web {

// Takes what a long call has found so far.
using Progress = std::function<void(const Json&)>;

// The calls that search or read tables, which the page makes in a worker. page/engine/calls.ts says what each takes
// and gives. None can be stopped, so each has a limit.
class Thinker {
 public:
  explicit Thinker(Progress progress);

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
  struct Player {
    int level = kFullStrength;
    std::string network;  // Empty for the built-in one.
    int lines = 1;
  };
  void prepare(const Json& cursor, const Player& player);

  Progress progress_;
  Engine engine_;
  std::unique_ptr<EndgameTables> tables_;
};

}  // namespace damier::web
