#include "training/evolution/strong/schedule.hpp"
#include "training/evolution/strong/state.hpp"
#include "training/evolution/strong/strong.hpp"

namespace damier {

void StrongSettings::add_fields(Fields& fields) {
  fields.option(
      "sub-boards", "SIZE:NODES,...",
      "the first layer's nodes for each sub-board of a size; without it, more as the run goes on",
      [this](const std::string& text) { shape.emplace().read_sub_boards(text); }, shape ? shape->sub_board_text() : "");
  fields.integer("phases", phases, 1, StrongShape::kMaxPhases,
                 "stretches of the game with later layers of their own; without it, more as the run goes on");
  fields.integer("games", games, 2, 1'000'000, "the games of the first generation; later ones have more");
  fields.integer("max-positions", max_positions, 1000, 1'000'000'000,
                 "the positions to keep on the disk, at 16 bytes each");
  // The path is kept absolute, so that the run can be resumed from any folder.
  const auto set_path = [this](const std::string& word) {
    if (word.empty()) throw Error("--endgame-path needs a path");
    endgame_path = (absolute(path_from(word)) / "").lexically_normal().parent_path();
  };
  fields.add({"endgame-path", "DIR", "a folder of tables for the games, beside the built-in ones", set_path,
              endgame_path.string(), Fields::Kind::path});
}

StrongShape StrongSettings::chosen(StrongShape usual) const {
  return {shape.value_or(usual).nodes_by_size, phases.value_or(usual.phases)};
}

Network StrongSettings::founder(const Random& random) const {
  return quantise(random_float_network(chosen(stage_at(0).shape), random));
}

std::vector<Member> StrongSettings::members(std::string_view population) const {
  const StrongState state = StrongState::decode(population);
  std::vector<Member> parents;
  for (const auto& [lineage, layers] : state.parents)
    parents.push_back({lineage.id, quantise(layers.network, state.tuples.quantised())});
  return parents;
}

}  // namespace damier
