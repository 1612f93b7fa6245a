#include "training/evolution/operators/operators.hpp"

#include <algorithm>
#include <numeric>

// Within this file an individual is known by its place in the ranking, the fittest at 0.
namespace damier::evolution {
namespace {

// Where each place's slice of the wheel ends. By rank the slices are N down to 1. By roulette they are the fitnesses,
// raised so that none is negative.
std::vector<double> wheel_for(Selection selection, std::span<const double> fitness,
                              std::span<const std::size_t> order) {
  const double floor = std::min(0.0, fitness[order.back()]);
  std::vector<double> ends;
  double total = 0;
  for (std::size_t place = 0; place < order.size(); ++place) {
    total += selection == Selection::rank ? static_cast<double>(order.size() - place) : fitness[order[place]] - floor;
    ends.push_back(total);
  }
  return ends;
}

std::size_t spin(const std::vector<double>& wheel, Random& random) {
  if (wheel.back() == 0) return random.below(wheel.size());
  return std::upper_bound(wheel.begin(), wheel.end() - 1, random.uniform() * wheel.back()) - wheel.begin();
}

std::size_t duel(std::size_t places, double win_probability, Random& random) {
  if (places == 1) return 0;
  const std::size_t one = random.below(places);
  const std::size_t other = (one + 1 + random.below(places - 1)) % places;
  return random.chance(win_probability) ? std::min(one, other) : std::max(one, other);
}

}  // namespace

std::vector<std::size_t> ranking(std::span<const double> fitness) {
  std::vector<std::size_t> order(fitness.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return fitness[a] > fitness[b]; });
  return order;
}

std::vector<std::size_t> survivors(std::span<const double> fitness, const Operators& operators, Random random) {
  const std::vector<std::size_t> order = ranking(fitness);
  const std::vector<double> wheel = wheel_for(operators.selection, fitness, order);
  const int assured = operators.selection == Selection::truncation ? operators.parents : operators.elite;

  std::vector<std::size_t> chosen(std::min<std::size_t>(assured, order.size()));
  std::iota(chosen.begin(), chosen.end(), 0);
  while (std::ssize(chosen) < operators.parents) {
    chosen.push_back(operators.selection == Selection::tournament
                         ? duel(order.size(), operators.win_probability, random)
                         : spin(wheel, random));
  }
  std::sort(chosen.begin(), chosen.end());
  for (std::size_t& place : chosen) place = order[place];
  return chosen;
}

}  // namespace damier::evolution
