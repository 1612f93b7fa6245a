#pragma once

#include <string>

#include "training/evolution/es/genome.hpp"
#include "training/evolution/settings.hpp"

namespace damier {

// All that an evolution strategy carries from one generation to the next.
struct EsState {
  Genome genome;
  std::vector<float> parent, average;
  int generation = 0;

  EsState(Network founder, const Settings& settings);

  // One generation's step of the parent along a search gradient, which the average then follows.
  void advance(std::span<const float> gradient, const Settings& settings);

  [[nodiscard]] std::string encode() const;
  [[nodiscard]] static EsState decode(std::string_view bytes, const Settings& settings);
  // The champion, which needs no settings to be read.
  [[nodiscard]] static Network champion_in(std::string_view bytes);
  [[nodiscard]] Network champion() const { return genome.network(average); }
};

}  // namespace damier
