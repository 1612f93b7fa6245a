#pragma once

#include <array>
#include <string_view>

#include "engine/storage/fields.hpp"
#include "training/evolution/method/method.hpp"
#include "training/evolution/paper/paper.hpp"

namespace damier {

enum class NetworkKind : std::uint8_t { n_tuples, paper };
inline constexpr std::array<std::string_view, 2> kNetworkKindNames{"n-tuples", "paper"};

[[nodiscard]] constexpr std::string_view name_of(NetworkKind kind) { return kNetworkKindNames[static_cast<int>(kind)]; }

// The last layers are those after the first, and the output is the very last.
enum class Layers : std::uint8_t { all, last, output };

// What a generation does. It depends on its number alone, so that a run does not depend on when it is to stop.
struct EsStage {
  int steps, pairs, extra_plies;
  double learning_rate;
};

// The evolution strategy of Salimans and others (2017): mirrored pairs of children play each other, and the parent
// moves towards the winners.
struct EsSettings {
  NetworkKind network = NetworkKind::n_tuples;
  int pairs = 24;
  int pair_openings = 24;  // Making a child of n-tuples takes as long as a few games.
  double sigma = 0.034;
  double learning_rate = 0.007;
  int rate_decay = 8;
  double averaging = 0.2;  // The share of the run over which the champion is an average.
  // Of the games, and of a paper network.
  PaperSettings paper{.scoring = {.material_weight = 0.5},
                      .horizon = {.depth = 3},
                      .openings = Openings::random,
                      .min_depth = 2,
                      .max_king_steps = 12};

  // These two are for a paper network. Its hidden layers' output grows until it outweighs what mutation adds to it. A
  // deep search plays better if it stays small beside the material, so the output layer mutates less.
  Layers layers = Layers::all;
  double output_scale = 0.15;

  // The defaults for that kind of network.
  [[nodiscard]] static EsSettings of(NetworkKind network);

  [[nodiscard]] EsStage stage_in(int generation) const;

  // Those that this kind of network has.
  void add_fields(Fields& fields);
  void check() const { paper.check(); }

  [[nodiscard]] Network founder(const Random& random) const;
  [[nodiscard]] std::unique_ptr<Method> make_method(const RunContext& context) const;
  [[nodiscard]] std::vector<Member> members(std::string_view population) const;
};

}  // namespace damier
