#include "engine/support/random.hpp"

#include <cmath>

namespace damier {

Random Random::fork(std::string_view job) const {
  Random stream = fork(job.size());
  for (const char letter : job) stream = stream.fork(static_cast<unsigned char>(letter));
  return stream;
}

// Leva's ratio of uniforms (1992), whose quadratic bounds spare the logarithm in 99 draws of 100.
double Random::normal() {
  for (;;) {
    const double u = 1 - uniform();
    const double v = 1.7156 * (uniform() - 0.5);
    const double x = u - 0.449871;
    const double y = std::abs(v) + 0.386595;
    const double q = x * x + y * (0.19600 * y - 0.25472 * x);
    if (q < 0.27597 || (q <= 0.27846 && v * v <= -4 * u * u * std::log(u))) return v / u;
  }
}

}  // namespace damier
