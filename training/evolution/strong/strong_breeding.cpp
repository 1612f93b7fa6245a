#include "training/evolution/strong/strong.hpp"

#include <algorithm>
#include <cmath>

namespace damier {
namespace {

// More passes than this over few positions would only learn them by heart.
constexpr std::size_t kMaxEpochs = 4;

}  // namespace

void StrongGenes::write(ByteWriter& writer) const {
  writer.write(network.shape.sub_board_text());
  writer.write(network.shape.phases);
  writer.write_all<float>(network.weights);
  for (const double number :
       {hyperparameters.learning_rate, hyperparameters.mix.td_target, hyperparameters.mix.result, error})
    writer.write(number);
}

StrongGenes StrongGenes::read(ByteReader& reader) {
  StrongGenes genes;
  StrongShape& shape = genes.network.shape;
  shape.read_sub_boards(reader.read_text());
  shape.phases = reader.read<int>();
  if (shape.phases < 1 || shape.phases > StrongShape::kMaxPhases)
    throw Error("damaged: it has {} phases", shape.phases);
  genes.network.weights.resize(Layout(shape).size());
  reader.read_all<float>(genes.network.weights);
  for (double* number : {&genes.hyperparameters.learning_rate, &genes.hyperparameters.mix.td_target,
                         &genes.hyperparameters.mix.result, &genes.error})
    *number = reader.read<double>();
  if (!std::ranges::all_of(genes.network.weights, [](float weight) { return std::isfinite(weight); }))
    throw Error("damaged: a weight is not a number");
  return genes;
}

StrongGenes StrongBreeding::crossed(const Genes& parent, const Genes& mate, const evolution::Operators& operators,
                                    Random& random) const {
  Genes child = parent;
  child.network.weights = evolution::crossed(parent.network.weights, mate.network.weights, operators.crossover, random);
  return child;
}

void StrongBreeding::mutate(Genes& child, const evolution::Operators& operators, Random& random) const {
  const auto change = [&](double step) {
    return evolution::happens(operators.mutation_rate, random) ? step * random.normal() : 0;
  };
  Hyperparameters& hyperparameters = child.hyperparameters;
  hyperparameters.learning_rate =
      std::clamp(hyperparameters.learning_rate * std::exp(change(settings.hyperparameter_step)), 1e-6, 0.1);
  hyperparameters.mix.td_target =
      std::clamp(hyperparameters.mix.td_target + change(settings.hyperparameter_step / 4), 0.0, 1.0);
  hyperparameters.mix.result =
      std::clamp(hyperparameters.mix.result * std::exp(change(settings.hyperparameter_step)), 0.0, 1.0);
  hyperparameters.sparsity = settings.hyperparameters.sparsity;
  hyperparameters.optimiser = settings.hyperparameters.optimiser;
  hyperparameters.batch_size = settings.hyperparameters.batch_size;
  if (settings.weight_step > 0) {
    const std::vector<float> limits = weight_limits(child.network.shape);
    for (std::size_t place = 0; place < limits.size(); ++place) {
      float& weight = child.network.weights[place];
      weight = std::clamp(weight + static_cast<float>(change(settings.weight_step)), -limits[place], limits[place]);
    }
  }
  const std::size_t count = std::min<std::size_t>(settings.samples, kMaxEpochs * samples.size());
  child.error = learn(child.network, samples, count, hyperparameters, random, kernel, threads, tuples);
}

}  // namespace damier
