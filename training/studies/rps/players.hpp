#pragma once

#include <functional>
#include <memory>

#include "training/studies/rps/strategy.hpp"

namespace damier::studies::rps {

// Makes a player who remembers nothing yet.
using PlayerMaker = std::function<std::unique_ptr<Player>()>;

inline constexpr std::string_view kPlayerKinds =
    "  human            you: type r, p or s, and q to stop\n"
    "  uniform          any hand, at random\n"
    "  biased:5,3,2     rock, paper and scissors in these proportions\n"
    "  cycle:RRPS       these hands, over and over\n"
    "  counter          the hand that beats the other's last\n"
    "  win-stay         the same hand after a win, and otherwise the next\n"
    "  spotter          beats the hand that has most often followed its own last three\n"
    "  strategy:GENES   a strategy's genes, under --moves, --results and --caprice-genes";

// `name` is one of kPlayerKinds. A person is asked on standard error, and answers on standard input.
[[nodiscard]] PlayerMaker read_player(std::string_view name, const Layout& layout);

}  // namespace damier::studies::rps
