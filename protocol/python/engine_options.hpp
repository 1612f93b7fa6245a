#pragma once

#include "engine/options.hpp"
#include "protocol/python/bindings.hpp"

namespace damier::python {

// The engine's options as keywords, which are their flags with underscores: endgame_path.
struct Keywords {
  Options options;
  std::vector<const Option*> named;  // In the order given.
  // The engine takes its network from a file, so one that is in memory passes through a temporary one.
  std::shared_ptr<const Path> network_file;
};

// Throws for an unknown name or a value out of range, so that such a call sets nothing.
[[nodiscard]] Keywords read_keywords(const nb::kwargs& keywords);
[[nodiscard]] nb::dict keywords_of(const Options& options);
// A line of help for each.
[[nodiscard]] std::string keywords_help();

}  // namespace damier::python
