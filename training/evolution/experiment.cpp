#include "training/evolution/experiment.hpp"

#include "training/evolution/es/es_experiment.hpp"
#include "training/evolution/paper/paper_experiment.hpp"
#include "training/evolution/strong/strong_experiment.hpp"

namespace damier {
namespace {

struct Method {
  decltype(&experiment_in) experiment;
  decltype(&members_of) members;
};

const Method& method_of(Preset preset) {
  static constexpr std::array<Method, kPresets.size()> kMethods{
      {{paper_experiment, paper_members}, {strong_experiment, strong_members}, {es_experiment, es_members}}};
  return kMethods[static_cast<std::size_t>(preset)];
}

}  // namespace

std::unique_ptr<Experiment> experiment_in(const RunContext& context) {
  return method_of(context.settings.preset).experiment(context);
}

std::vector<Member> members_of(const Settings& settings, std::string_view population) {
  return method_of(settings.preset).members(settings, population);
}

}  // namespace damier
