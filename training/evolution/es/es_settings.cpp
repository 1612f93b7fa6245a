#include "training/evolution/es/es.hpp"

#include <algorithm>
#include <cmath>

#include "training/evolution/es/tuple_search.hpp"

namespace damier {

constexpr int kMaxPairs = 1'000'000;

EsSettings EsSettings::of(NetworkKind network) {
  if (network == NetworkKind::n_tuples) return {};
  return {.network = NetworkKind::paper,
          .pairs = 2000,
          .pair_openings = 1,
          .sigma = 0.05,
          .learning_rate = 0.03,
          .rate_decay = 30,
          .paper = {.initial_weight = 0.3,
                    .initial_king = 1.5,
                    .scoring = {.material_weight = 0.4},
                    .horizon = {.depth = 2, .max_forced = 0, .quiescence = true},
                    .openings = Openings::random,
                    .min_depth = 1,
                    .max_king_steps = 30}};
}

// A champion with n-tuples is a file of a megabyte, which is too much to keep after every step. Shallow games teach
// most for their time, until their own errors are most of what is left. So they get a ply deeper whenever the pairs
// have quadrupled.
EsStage EsSettings::stage_in(int generation) const {
  const double growth = rate_decay == 0 ? 1 : 1 + (generation - 1.0) / rate_decay;
  const double rate = learning_rate / std::sqrt(growth);
  if (network == NetworkKind::paper) return {.steps = 1, .pairs = pairs, .learning_rate = rate};
  return {.steps = 8,
          .pairs = static_cast<int>(std::min<double>(pairs * growth, kMaxPairs)),
          .extra_plies = std::min(std::ilogb(growth) / 2, kMaxTupleDepth - paper.horizon.depth),
          .learning_rate = rate};
}

void EsSettings::add_fields(Fields& fields) {
  fields.choice("network", network, {kNetworkKindNames.begin(), kNetworkKindNames.end()},
                "the kind of network that evolves, which decides the other options and their defaults");
  fields.integer("pairs", pairs, 1, kMaxPairs, "the pairs of mirrored children in the first step");
  fields.integer("pair-openings", pair_openings, 1, 1000, "the openings that a pair plays, each with both colours");
  fields.real("sigma", sigma, 1e-6, 100, "the standard deviation of a child's weights from its parent's");
  fields.real("learning-rate", learning_rate, 0, 100, "how far each of the parent's weights moves in the first step");
  fields.integer("rate-decay", rate_decay, 0, 100'000'000,
                 "g generations later the rate is divided by sqrt(1 + g / N), while n-tuples get more pairs and "
                 "deeper games; 0 for no change");
  fields.real("averaging", averaging, 0, 1,
              "the champion is the average of about this share of the latest generations");
  if (network == NetworkKind::n_tuples) {
    Fields of_games;
    paper.add_game_fields(of_games);
    for (const char* const name : {"depth", "min-depth", "material-weight"}) fields.add(*of_games.find(name));
    return;
  }
  fields.choice("layers", layers, {"all", "last", "output"},
                "which evolve: all, all but the first, or the output alone");
  fields.real("output-scale", output_scale, 0, 100, "the size of the output layer's mutations, beside the others'");
  paper.add_game_fields(fields);
  paper.add_network_fields(fields);
}

}  // namespace damier
