#include "protocol/checkerboard/settings.hpp"

#include "engine/storage/text_file.hpp"
#include "protocol/checkerboard/platform.hpp"

namespace damier::checkerboard {
namespace {

constexpr std::size_t kLargestSettingsFile = 1 << 16;

std::vector<std::string> lines_in(const Path& file) {
  std::error_code unknown;
  if (!std::filesystem::exists(file, unknown) && !unknown) return {};
  const std::string text = read_text_file(file, kLargestSettingsFile);
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.emplace_back(line);
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string_view name_in(std::string_view line) { return trim(line.substr(0, line.find('='))); }

// Windows puts quotes round a path that is copied from its Explorer.
std::optional<std::string> value_in(std::string_view line) {
  const std::size_t sign = line.find('=');
  if (sign == std::string_view::npos) return std::nullopt;
  const std::string_view value = trim(line.substr(sign + 1));
  const bool is_quoted = value.size() >= 2 && value.starts_with('"') && value.ends_with('"');
  return std::string(is_quoted ? value.substr(1, value.size() - 2) : value);
}

}  // namespace

std::optional<Path> usual_settings_file() {
  if (auto named = platform::path_from_environment(kSettingsVariable))
    return named->empty() || *named == "none" ? std::nullopt : std::move(named);
  const auto folder = platform::settings_folder();
  if (!folder) return std::nullopt;
  return *folder / platform::own_file().filename().replace_extension(".ini");
}

std::vector<Setting> read_settings(const Path& file) {
  std::vector<Setting> settings;
  int line_number = 0;
  for (const std::string& line : lines_in(file)) {
    ++line_number;
    const std::string_view text = trim(line);
    if (text.empty() || text.starts_with('#') || text.starts_with(';')) continue;
    settings.push_back({line_number, std::string(name_in(text)), value_in(text)});
  }
  return settings;
}

void save_setting(const Path& file, std::string_view name, std::string_view value) {
  std::vector<std::string> lines = lines_in(file);
  std::erase_if(lines, [&](const std::string& line) { return lower_case(name_in(line)) == lower_case(name); });
  lines.push_back(fmt::format("{} = {}", name, value));
  std::error_code reported_below;
  std::filesystem::create_directories(file.parent_path(), reported_below);
  replace_file(file, join(lines, "\n") + '\n');
}

}  // namespace damier::checkerboard
