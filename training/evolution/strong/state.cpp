#include "training/evolution/strong/state.hpp"

#include "training/evolution/strong/schedule.hpp"

namespace damier {
namespace {

// Calls visit(name, value, greatest) for each.
template <typename Its, typename Visit>
void for_each_hyperparameter(Its& hyperparameters, Visit visit) {
  visit("rate factor", hyperparameters.rate_factor, 10);
  visit("td weight", hyperparameters.mix.td_target, 1);
  visit("result weight", hyperparameters.mix.result, 1);
}

}  // namespace

StrongState StrongState::of(const FloatNetwork& founder) {
  return {.parents = {{{.id = PlayerId{1}}, {founder}}}, .average = founder};
}

StrongState StrongState::of(const NetworkFile& founder) {
  const auto& network = std::get<StrongNetwork>(founder.network);
  StrongState state = of(dequantise(network));
  const std::string_view positions = value_of("positions", founder.origin);
  const bool is_random = value_of("command", founder.origin).starts_with("damier-train new");
  state.experience = state.inherited = !positions.empty() ? parse_integer("its positions", positions, 0, 1LL << 60)
                                       : is_random        ? 0
                                                          : experience_of(network);
  state.tuples = TupleLearner(network.tuples, state.experience);
  for_each_hyperparameter(state.hyperparameters, [&](const char* name, double& value, double greatest) {
    if (const std::string_view text = value_of(name, founder.origin); !text.empty())
      value = parse_real(name, text, 0, greatest);
  });
  return state;
}

NetworkFile StrongState::champion() const {
  NetworkFile file{quantise(average, tuples.quantised()), {{"positions", fmt::format("{}", experience)}}};
  for_each_hyperparameter(hyperparameters, [&](const char* name, double value, double /*greatest*/) {
    file.origin.push_back({name, fmt::format("{:.3f}", value)});
  });
  return file;
}

std::string StrongState::encode() const {
  ByteWriter writer;
  writer.write(*this);
  return writer.bytes();
}

StrongState StrongState::decode(std::string_view bytes) {
  ByteReader reader(bytes);
  auto state = reader.read<StrongState>();
  reader.expect_end();
  if (state.parents.empty()) throw Error("damaged: its population is empty");
  if (state.average.shape != state.parents.front().layers.network.shape)
    throw Error("damaged: its networks differ in shape");
  return state;
}

}  // namespace damier
