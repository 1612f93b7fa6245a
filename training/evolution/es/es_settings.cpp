#include "training/evolution/es/es_settings.hpp"

#include <cmath>

namespace damier {

double EsSettings::rate_in(int generation) const {
  return rate_decay == 0 ? learning_rate : learning_rate / std::sqrt(1 + (generation - 1.0) / rate_decay);
}

void EsSettings::add_flags(CommandLine& line) {
  line.choice("network", network, {"paper", "strong"}, "the kind of network that evolves");
  line.choice("layers", layers, {"all", "last", "output"}, "which evolve: all, all but the first, or the output alone");
  line.integer("pairs", pairs, 1, 1'000'000, "the pairs of mirrored children in a generation");
  line.integer("pair-openings", pair_openings, 1, 1000, "the openings that a pair plays, each with both colours");
  line.real("sigma", sigma, 1e-6, 100, "the standard deviation of a child's weights from its parent's");
  line.real("output-scale", output_scale, 0, 100, "the size of the output layer's mutations, beside the others'");
  line.real("learning-rate", learning_rate, 0, 100, "how far each of the parent's weights moves in generation 1");
  line.integer("rate-decay", rate_decay, 0, 100'000'000,
               "g generations later the rate is divided by sqrt(1 + g / N); 0 for a constant rate");
}

}  // namespace damier
