#pragma once

#include <vector>

#include "engine/search/paper/paper_search.hpp"
#include "engine/storage/fields.hpp"
#include "training/evolution/method/method.hpp"
#include "training/games/game_loop.hpp"
#include "training/games/tournament.hpp"

namespace damier {

enum class Openings : std::uint8_t { start, random };

// The parameters of Chellapilla and Fogel's experiment, but for those of the operators. The evolution strategy
// shares those of the network and of the games.
struct PaperSettings {
  // A smaller network is the paper's with the other weights held at zero.
  int smallest_sub_board = 3;
  int second_nodes = PaperNetwork::kSecondNodes;
  int third_nodes = PaperNetwork::kThirdNodes;

  double initial_weight = 0.2;
  double initial_step = 0.05;
  double initial_king = 2;
  double king_step = 0.1, king_min = 1, king_max = 3;

  int opponents = 5;
  Scoring scoring;
  int max_moves = 100;
  Horizon horizon;

  // Departures from the paper, which these values turn off.
  Openings openings = Openings::start;
  int min_depth = 0;
  int max_king_steps = 0;

  [[nodiscard]] GameRules rules() const;

  // All of the paper preset's fields, and the two groups that the es preset has too.
  void add_fields(Fields& fields);
  void add_network_fields(Fields& fields);
  void add_game_fields(Fields& fields);
  // Throws a UsageError if they contradict each other.
  void check() const;
};

// A smaller network is the paper's with some weights held at zero. The others are live.
// Their places, in rising order.
[[nodiscard]] std::vector<std::size_t> live_weights(const PaperSettings& settings);

// The smallest sizes under which every weight that is not zero is live. A network of zeros has the full size.
[[nodiscard]] PaperSettings sizes_of(const PaperNetwork& network);

// Chellapilla and Fogel's experiment.
[[nodiscard]] std::unique_ptr<Method> paper_method(const RunContext& context, const PaperSettings& settings);
[[nodiscard]] std::vector<Member> paper_members(std::string_view population);

}  // namespace damier
