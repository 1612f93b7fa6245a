#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/options.hpp"

namespace damier::checkerboard {

// A name that `get` and `set` take: a control in one of CheckerBoard's dialogs, or an option of the engine.
struct Control {
  enum class Kind : std::uint8_t {
    same_values,
    nearest_number,  // The dialog's list goes beyond the option's range.
    piece_limit,     // Likewise, and its "No limit" is 24.
    tables_box,      // A tick box over the number of pieces.
    all_scores_box,  // A tick box over the number of lines of play.
    book_buttons,    // Off, and three grades of a book that for us is only on.
  };

  const Option* option;
  Kind kind;

  // The host's value for the option's.
  [[nodiscard]] std::string shown(const Options& options) const;
  // The option's value for the host's. Throws an Error if it is bad.
  [[nodiscard]] std::string meant(const Options& options, std::string_view value) const;
};

// Names ignore letter case.
[[nodiscard]] std::optional<Control> find_control(std::string_view name);

}  // namespace damier::checkerboard
