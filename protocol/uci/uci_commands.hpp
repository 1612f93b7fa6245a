#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/rules/game.hpp"
#include "protocol/stream/connection.hpp"

// Reads the arguments of UCI's longer commands. Each throws an Error that names what is wrong.
namespace damier {

using Words = std::span<const std::string_view>;

struct GoCommand {
  Limits limits;
  SearchMode patience = SearchMode::until_limit;
  std::optional<int> perft_depth;
};

struct SetOptionCommand {
  std::string_view name, value;
};

// The words must all lie in one line, whose own spacing a FEN or a path keeps.
[[nodiscard]] Game parse_position(Words words);
[[nodiscard]] SetOptionCommand parse_setoption(Words words);
[[nodiscard]] GoCommand parse_go(Words words, const Position& position);

}  // namespace damier
