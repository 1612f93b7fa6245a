#include "training/arena/engines/own_player.hpp"

#include "engine/engine.hpp"

namespace damier::arena {
namespace {

class OwnPlayer final : public Player {
 public:
  OwnPlayer(const Options& options, const Oversight& oversight)
      : engine_(options), is_abandoned_(oversight.is_abandoned) {}

  Introduction greet(Milliseconds /*patience*/) override {
    // A match without the tables that were asked for would measure something else.
    if (const std::vector<std::string> faults = engine_.take_faults(); !faults.empty()) throw Error(faults.front());
    return {std::string(kEngineName)};
  }
  void new_game(Milliseconds /*patience*/) override { engine_.new_game(); }

  Answer think(const Turn& turn) override {
    Answer answer;
    const auto note = [&answer](const SearchInfo& report) {
      if (report.rank != 1) return;
      answer.depth = report.depth;
      answer.score = report.score;
    };
    engine_.set_game(turn.game);
    const Stopwatch thinking;
    const SearchResult verdict = engine_.search(turn.limits, {.on_info = note, .wants_stop = is_abandoned_});
    answer.time = thinking.elapsed();
    if (is_abandoned_ && is_abandoned_()) throw Abandoned{};
    answer.move = verdict.best.value();
    answer.nodes = verdict.nodes;
    answer.remark = join(engine_.take_faults(), "; ");
    return answer;
  }

 private:
  Engine engine_;
  std::function<bool()> is_abandoned_;
};

}  // namespace

std::unique_ptr<Player> start_own_player(const Options& options, const Oversight& oversight) {
  return std::make_unique<OwnPlayer>(options, oversight);
}

}  // namespace damier::arena
