#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "engine/network/network_file.hpp"
#include "training/evolution/es/es.hpp"
#include "training/evolution/paper/paper.hpp"
#include "training/evolution/strong/strong.hpp"

namespace damier {

enum class Preset : std::uint8_t { paper, strong, es };
inline constexpr std::array<std::string_view, 3> kPresetNames{"paper", "strong", "es"};
inline constexpr Preset kDefaultPreset = Preset::strong;

void add_preset_flag(Fields& fields, Preset& preset);
[[nodiscard]] constexpr std::string_view name_of(Preset preset) { return kPresetNames[static_cast<int>(preset)]; }

// Each preset's own settings, in the order of the presets. All have the member functions of PaperExperiment.
using MethodSettings = std::variant<PaperExperiment, StrongSettings, EsSettings>;

// When a run ends: at the first limit that it reaches. Zero is no limit.
struct Budget {
  int generations = 0;
  double minutes = 0;
};

// Flags with their values as text. A command line, a config file, a checkpoint and a network's origin all give these.
using Facts = std::vector<KeyValue>;

// All that decides what a run does, and so not the threads.
struct Settings {
  MethodSettings method;
  std::uint64_t seed = 1;
  Budget budget;
  int measure_every = 10;
  int measure_games = 0;  // 0 for more of them as the generations grow.
  int sample_games = 2;

  // The defaults of a preset. Those of `es` depend on its network.
  [[nodiscard]] static Settings of(Preset preset, NetworkKind network = NetworkKind::n_tuples);
  // The defaults of the preset that the facts name, changed by the others. Throws an Error for a bad one.
  [[nodiscard]] static Settings of(const Facts& facts);

  [[nodiscard]] Preset preset() const { return static_cast<Preset>(method.index()); }
  // Of the generation's best player, at which the run ends early.
  [[nodiscard]] std::optional<double> target_fitness() const;

  // Those that this preset has.
  void add_fields(Fields& fields);
  [[nodiscard]] Facts facts() const;
  // Throws a UsageError if they contradict each other.
  void check() const;

  // A random network of the kind and size that the run starts with.
  [[nodiscard]] Network founder(const Random& random) const;
  // The parents in a population that the method has saved.
  [[nodiscard]] std::vector<Member> members(std::string_view population) const;
};

// Whether the flag only says when to stop, so that a resumed run may change it.
[[nodiscard]] bool is_limit(std::string_view flag);
// Whether it only says what to record of a run, so that a resumed run may change it too.
[[nodiscard]] bool is_measuring(std::string_view flag);

}  // namespace damier
