#include "protocol/checkerboard/settings.hpp"

#include <algorithm>
#include <array>

#include "engine/storage/settings_file.hpp"
#include "engine/storage/text_file.hpp"
#include "protocol/checkerboard/platform.hpp"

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

// The interface asks that a book beside the plug-in be found by its bare name. So is a network.
std::string located(const Option& option, std::string_view value) {
  if ((option.name != "BookFile" && option.name != "WeightsFile") || value.empty()) return std::string(value);
  std::error_code unknown;
  const Path beside = std::filesystem::absolute(platform::own_file(), unknown).parent_path() / path_from(value);
  return std::filesystem::exists(beside, unknown) ? beside.string() : std::string(value);
}

constexpr std::size_t kMaxSettingsBytes = 1 << 16;

std::string text_in(const Path& file) {
  std::error_code unknown;
  return std::filesystem::exists(file, unknown) || unknown ? read_text_file(file, kMaxSettingsBytes) : "";
}

// A path is stored as the host gave it, so a # or ; in it begins no comment.
std::string value_for(const Option& option, std::string_view rest) {
  if (!option.is_path()) return setting_value(rest, Fields::Kind::text);
  require_utf8(rest);
  return located(option, unquoted(trim(rest)));
}

}  // namespace

std::string Control::host_value(const Options& options) const {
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

std::string Control::option_value(const Options& options, std::string_view value) const {
  const auto number_up_to = [&](int max) { return static_cast<int>(parse_integer(option->name, value, 0, max)); };
  switch (kind) {
    case same_values: break;
    case nearest_number:
    case piece_limit:
      return fmt::format("{}", std::clamp(number_up_to(INT32_MAX), range_of(*option).min, range_of(*option).max));
    case tables_box:
      if (!parse_boolean(option->name, value)) return "0";
      return option->get(host_value(options) == "1" ? options : Options());  // The dialog sends a new limit first.
    case all_scores_box: return fmt::format("{}", parse_boolean(option->name, value) ? range_of(*option).max : 1);
    case book_buttons: return number_up_to(kBestBookMoves) > 0 ? "true" : "false";
  }
  return located(*option, unquoted(value));
}

std::optional<Control> find_control(std::string_view name) {
  const std::string given = lower_case(name);
  const auto* const listed = std::ranges::find(kDialogControls, given, &DialogControl::name);
  const DialogControl wanted = listed != kDialogControls.end() ? *listed : DialogControl{given, given, same_values};
  for (const Option& option : option_table())
    if (option.is_named(wanted.option)) return Control{&option, wanted.kind};
  return std::nullopt;
}

std::optional<Path> default_settings_file() {
  if (auto named = platform::path_from_environment(kSettingsVariable))
    return named->empty() || *named == "none" ? std::nullopt : std::move(named);
  const auto folder = platform::settings_folder();
  if (!folder) return std::nullopt;
  return *folder / platform::own_file().filename().replace_extension(".ini");
}

std::map<std::string, std::string> load_settings(const Path& file, Engine& engine,
                                                 std::set<std::string_view>& chosen) try {
  std::map<std::string, std::string> faults;
  const std::string text = text_in(file);
  std::vector<Setting> settings = settings_in(text);
  // The tables' folder comes last, since each later option of theirs would load a large database again.
  std::stable_partition(settings.begin(), settings.end(),
                        [](const Setting& setting) { return !find_option("EndgamePath").is_named(setting.key()); });
  for (const Setting& setting : settings) try {
      const std::string_view rest = setting.rest();
      const Option& option = find_option(setting.key());
      engine.set_option(option.name, value_for(option, rest));
      chosen.insert(option.name);
    } catch (const std::exception& error) {
      faults[option_key(setting.key())] = fmt::format("{}:{}: {}", file.string(), setting.line_number, error.what());
    }
  return faults;
} catch (const Error& error) {
  return {{"", error.what()}};
}

void save_setting(const Path& file, std::string_view name, std::string_view value) {
  const std::string text = text_in(file);
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  std::erase_if(lines,
                [&](std::string_view line) { return option_key(Setting{.line = line}.key()) == option_key(name); });
  const std::string added = fmt::format("{} = {}", name, value);
  lines.push_back(added);
  std::error_code reported_below;
  std::filesystem::create_directories(file.parent_path(), reported_below);
  replace_file(file, join(lines, "\n") + '\n');
}

}  // namespace damier::checkerboard
