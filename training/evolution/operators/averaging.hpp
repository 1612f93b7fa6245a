#pragma once

#include <span>

namespace damier::evolution {

// Polynomial-decay averaging (Shamir and Zhang, 2013): a running average of generations 1 to `generation` that weighs
// the later ones more, and so cancels their noise without going back to the run's weak start. `share` is roughly the
// part of the run that counts: 0 keeps the latest alone, and 1 gives the plain mean.
inline void add_to_average(std::span<float> average, std::span<const float> latest, int generation, double share) {
  const auto weight = static_cast<float>(1 / (1 + share * (generation - 1)));
  for (std::size_t place = 0; place < average.size(); ++place)
    average[place] = (1 - weight) * average[place] + weight * latest[place];
}

}  // namespace damier::evolution
