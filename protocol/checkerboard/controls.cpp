#include "protocol/checkerboard/controls.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "engine/support/text.hpp"

namespace damier::checkerboard {
namespace {

using enum Control::Kind;

struct DialogControl {
  std::string_view name, option;
  Control::Kind kind;
};

constexpr std::array kDialogControls{
    DialogControl{"hashsize", "Hash", same_values},
    DialogControl{"searchthreads", "Threads", same_values},
    DialogControl{"allscores", "MultiPV", all_scores_box},
    DialogControl{"book", "OwnBook", book_buttons},
    DialogControl{"bookfile", "BookFile", same_values},
    DialogControl{"dbpath", "EndgamePath", same_values},
    DialogControl{"dbmbytes", "EndgameCache", nearest_number},
    DialogControl{"max_dbpieces", "EndgamePieces", piece_limit},
    DialogControl{"enable_wld", "EndgamePieces", tables_box},
};

constexpr int kNoPieceLimit = 24;
constexpr int kBestBookMoves = 3;

const Option::Integer& range_of(const Option& option) { return std::get<Option::Integer>(option.kind); }

}  // namespace

std::string Control::shown(const Options& options) const {
  std::string value = option->get(options);
  switch (kind) {
    case same_values:
    case nearest_number: break;
    case piece_limit:
      return value == fmt::format("{}", range_of(*option).max) ? fmt::format("{}", kNoPieceLimit) : value;
    case tables_box: return value == "0" ? "0" : "1";
    case all_scores_box: return value == "1" ? "0" : "1";
    case book_buttons: return fmt::format("{}", value == "true" ? kBestBookMoves : 0);
  }
  return value;
}

std::string Control::meant(const Options& options, std::string_view value) const {
  const auto number_up_to = [&](int most) { return static_cast<int>(parse_integer(option->name, value, 0, most)); };
  switch (kind) {
    case same_values: break;
    case nearest_number:
    case piece_limit:
      return fmt::format("{}", std::clamp(number_up_to(std::numeric_limits<int>::max()), range_of(*option).min,
                                          range_of(*option).max));
    case tables_box:
      if (!parse_boolean(option->name, value)) return "0";
      return option->get(shown(options) == "1" ? options : Options());  // The dialog sends a new limit first.
    case all_scores_box: return fmt::format("{}", parse_boolean(option->name, value) ? range_of(*option).max : 1);
    case book_buttons: return number_up_to(kBestBookMoves) > 0 ? "true" : "false";
  }
  return std::string(value);
}

std::optional<Control> find_control(std::string_view name) {
  const std::string given = lower_case(name);
  const auto* const listed = std::ranges::find(kDialogControls, given, &DialogControl::name);
  const DialogControl wanted = listed != kDialogControls.end() ? *listed : DialogControl{given, given, same_values};
  for (const Option& option : option_table())
    if (lower_case(option.name) == lower_case(wanted.option)) return Control{&option, wanted.kind};
  return std::nullopt;
}

}  // namespace damier::checkerboard
