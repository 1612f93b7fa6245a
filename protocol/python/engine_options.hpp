#pragma once

#include "engine/options.hpp"
#include "protocol/python/bindings.hpp"

namespace damier::python {

// The engine's options as keywords, which are their flags with underscores: endgame_path.
class Keywords {
 public:
  struct Setting {
    const Option* option;
    std::string value;
  };

  // Throws for an unknown name or a value out of range, so that such a call sets nothing.
  explicit Keywords(const nb::kwargs& keywords);

  [[nodiscard]] std::span<const Setting> settings() const { return settings_; }

 private:
  // The engine takes its network from a file, so one that is in memory passes through a temporary one.
  struct Remove {
    void operator()(const Path* file) const;
  };
  [[nodiscard]] std::string text_of(const Option& option, nb::handle value);

  std::vector<Setting> settings_;
  std::unique_ptr<const Path, Remove> network_file_;
};

[[nodiscard]] nb::dict keywords_of(const Options& options);
// A line of help for each.
[[nodiscard]] std::string keywords_help();

}  // namespace damier::python
