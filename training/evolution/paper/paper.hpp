#pragma once

#include <vector>

#include "engine/search/paper/paper_search.hpp"
#include "engine/storage/fields.hpp"
#include "training/evolution/method/method.hpp"
#include "training/evolution/operators/operators.hpp"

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

  // The fields that the es preset has too.
  void add_network_fields(Fields& fields);
  void add_game_fields(Fields& fields);
  // Throws a UsageError if they contradict each other.
  void check() const;
};

// A smaller network is the paper's with some weights held at zero. These are the places of the others.
[[nodiscard]] std::vector<std::size_t> live_weights(const PaperSettings& settings);

// The smallest sizes under which every weight that is not zero is live. A network of zeros has the full size.
[[nodiscard]] PaperSettings sizes_of(const PaperNetwork& network);

// Changes the settings as little as they need to hold that network as it is.
void make_room_for(const PaperNetwork& network, PaperSettings& settings);

// Chellapilla and Fogel's experiment.
struct PaperExperiment {
  evolution::Operators operators;
  PaperSettings paper;

  void add_fields(Fields& fields);
  void check() const;

  [[nodiscard]] Network founder(const Random& random) const;
  [[nodiscard]] std::unique_ptr<Method> make_method(const RunContext& context) const;
  [[nodiscard]] std::vector<Member> members(std::string_view population) const;
};

struct PaperPlayer {
  Lineage lineage;
  double king_value = 0;
  evolution::RealGenes weights;  // All of a network's, with a step size of 0 for those that are held at zero.

  [[nodiscard]] PaperNetwork network() const { return {static_cast<float>(king_value), weights.values}; }

  void write(ByteWriter& writer) const;
  [[nodiscard]] static PaperPlayer read(ByteReader& reader);
};

// The players as a species of the evolution loop. A child has no id until the whole field is there.
class PaperSpecies {
 public:
  using Genome = PaperPlayer;

  explicit PaperSpecies(const PaperSettings& settings) : settings_(settings), live_(live_weights(settings)) {}

  // The player at that place among the founders, with genes that are cut to this run's network and king values.
  [[nodiscard]] PaperPlayer founder(std::size_t place, double king_value, const evolution::RealGenes& weights) const;
  [[nodiscard]] PaperPlayer founder(std::size_t place, const PaperNetwork& network) const;

  [[nodiscard]] static PaperPlayer crossed(const PaperPlayer& parent, const PaperPlayer& mate,
                                           const evolution::Operators& operators, Random& random);
  void mutate(PaperPlayer& child, const evolution::Operators& operators, Random& random) const;

 private:
  PaperSettings settings_;
  std::vector<std::size_t> live_;  // The places of the weights that evolve.
};

}  // namespace damier
