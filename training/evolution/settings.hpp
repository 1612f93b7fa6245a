#pragma once

#include <cstdint>
#include <vector>

#include "engine/network/network_file.hpp"
#include "training/evolution/es/es.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/evolution/paper/paper.hpp"
#include "training/evolution/strong/strong.hpp"

namespace damier {

enum class Preset : std::uint8_t { paper, strong, es };
inline constexpr std::array<std::string_view, 3> kPresetNames{"paper", "strong", "es"};
inline constexpr Preset kDefaultPreset = Preset::strong;

// How a run's settings.cfg begins.
inline constexpr std::string_view kSettingsHeading = "# The settings of this run";

void add_preset_flag(Fields& fields, Preset& preset);
[[nodiscard]] constexpr std::string_view name_of(Preset preset) { return kPresetNames[static_cast<int>(preset)]; }

// When a run ends: at the first limit that it reaches. Zero is no limit.
struct Budget {
  int generations = 0;
  double minutes = 0;
};

// All that decides what a run does, and so not the threads.
struct Settings {
  Preset preset = kDefaultPreset;
  std::uint64_t seed = 1;
  Budget budget;
  evolution::Operators operators;
  PaperSettings paper;
  StrongSettings strong;
  EsSettings es;         // That preset takes its games and its network's size from the two above.
  double averaging = 0;  // The share of the run over which the champion is an average.
  int measure_every = 10;
  int measure_games = 100;
  int sample_games = 2;

  [[nodiscard]] static Settings of(Preset preset);

  // For reading a complete record of a run's settings: one that lacks these fields was written before they were there.
  void turn_off_later_features();

  // Those that this preset has.
  void add_fields(Fields& fields);
  // Throws a UsageError if they contradict each other.
  void check() const;

  // Each field's name and value, as a checkpoint stores them, and the way back.
  [[nodiscard]] std::vector<KeyValue> facts() const;
  [[nodiscard]] static Settings from(const std::vector<KeyValue>& facts);
};

// Whether the flag only says when to stop, so that a resumed run may change it.
[[nodiscard]] bool is_limit(std::string_view flag);
// Whether it only says what to record of a run, so that a resumed run may change it too.
[[nodiscard]] bool is_measuring(std::string_view flag);

// A random network of the kind and size that these settings evolve.
[[nodiscard]] Network random_network(const Settings& settings, const Random& random);

// The preset's method with its founders, and the parents in a population that it has saved.
[[nodiscard]] std::unique_ptr<Method> make_method(const Settings& settings, const Kernel& kernel,
                                                  const WorkerPool& pool, const Path& folder);
[[nodiscard]] std::vector<Member> members_of(const Settings& settings, std::string_view population);

}  // namespace damier
