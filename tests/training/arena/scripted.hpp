#pragma once

#include "tests/support/fixtures.hpp"
#include "training/arena/engines/player.hpp"

namespace damier::arena {

using Script = std::function<Answer(const Turn&)>;

// An entrant that answers as the script says, and whose time is whatever the script claims.
inline Entrant scripted(const std::string& name, const Script& script, const Limits& limits = {.depth = 1}) {
  struct ScriptedPlayer : Player {
    Script script;

    explicit ScriptedPlayer(Script given) : script(std::move(given)) {}
    Introduction greet(Milliseconds /*patience*/) override { return {"Scripted"}; }
    void new_game(Milliseconds /*patience*/) override {}
    Answer think(const Turn& turn) override { return script(turn); }
  };
  return {name, "scripted", limits, [script](const Oversight&) { return std::make_unique<ScriptedPlayer>(script); }};
}

// Any legal move, but always the same one in a position. It takes 4 ms.
inline Script at_random(std::uint64_t seed) {
  return [seed](const Turn& turn) {
    const Position& position = turn.game.position();
    return Answer{Random(seed).fork(position.hash()).pick(legal_moves(position)), Milliseconds(4)};
  };
}

inline Answer crashing(const Turn& /*turn*/) { throw ForfeitError(Finish::crash, "as scripted"); }

}  // namespace damier::arena
