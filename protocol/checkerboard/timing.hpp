#pragma once

#include "engine/search/limits.hpp"

namespace damier::checkerboard {

// The three arguments of getmove that say how long to think.
struct Timing {
  double seconds = 0;
  int info = 0;
  int more_info = 0;

  bool operator==(const Timing&) const = default;
};

// A clock, an exact time or an average time; no limit at all for the host's "infinite" level.
[[nodiscard]] Limits limits_of(const Timing& timing);

// The reverse, for a host. The interface has no limit of depth or nodes, so those are left out.
[[nodiscard]] Timing timing_of(const Limits& limits);

}  // namespace damier::checkerboard
