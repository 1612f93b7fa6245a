#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/network/network_file.hpp"
#include "training/evolution/es/es_settings.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/evolution/paper/paper_settings.hpp"
#include "training/evolution/strong/strong_settings.hpp"

namespace damier {

enum class Preset : std::uint8_t { paper, strong, es };
inline constexpr std::array kPresets{Preset::paper, Preset::strong, Preset::es};
inline constexpr Preset kDefaultPreset = Preset::strong;

// How a run's settings.cfg begins.
inline constexpr std::string_view kSettingsHeading = "# The settings of this run";

void add_preset_flag(CommandLine& line, Preset& preset);
[[nodiscard]] std::string_view name_of(Preset preset);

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

  // For reading a complete record of a run's settings: one that lacks these flags was written before they were there.
  void turn_off_later_features();

  // The flags that this preset has.
  void add_flags(CommandLine& line);
  // Throws a UsageError if they contradict each other.
  void check() const;

  // Each flag's name and value, and the way back.
  [[nodiscard]] std::vector<KeyValue> facts() const;
  [[nodiscard]] static Settings from(const std::vector<KeyValue>& facts);
};

// Whether the flag only says when to stop, so that a resumed run may change it.
[[nodiscard]] bool is_limit(std::string_view flag);
// Whether it only says what to record of a run, so that a resumed run may change it too.
[[nodiscard]] bool is_measuring(std::string_view flag);

// A random network of the kind and size that these settings evolve.
[[nodiscard]] Network random_network(const Settings& settings, const Random& random);

}  // namespace damier
