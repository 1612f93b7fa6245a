#include "engine/storage/paths.hpp"

#include <cstdlib>
#include <random>

namespace damier {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kRandomDigits = 16;

bool lists_descriptors(const Path& folder) {
  std::error_code unknown;
  return folder == "/dev/fd" || fs::equivalent(folder, "/proc/self/fd", unknown);
}

}  // namespace

Path link_target(const Path& path) {
  constexpr int kMaxLinks = 40;
  std::error_code unknown;
  Path target = fs::absolute(path, unknown);
  for (int links = 0; links <= kMaxLinks; ++links) {
    if (const Path folder = fs::canonical(target.parent_path(), unknown); !unknown) target = folder / target.filename();
    if (lists_descriptors(target.parent_path()) || !fs::is_symlink(target, unknown)) return target;
    target = target.parent_path() / fs::read_symlink(target, unknown);
  }
  throw Error("{}: cannot write: its links lead in a circle", path.string());
}

std::optional<int> descriptor_named(const Path& path) {
  const Path target = link_target(path);
  if (!lists_descriptors(target.parent_path())) return std::nullopt;
  const auto number = to_integer(target.filename().string());
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

bool is_stream(const Path& path) {
  std::error_code unknown;
  return fs::is_other(path, unknown) || descriptor_named(path);
}

std::string with_home_expanded(std::string_view path) {
  const char* const home = std::getenv("HOME");
  return path.starts_with("~/") && home != nullptr ? fmt::format("{}{}", home, path.substr(1)) : std::string(path);
}

Path with_suffix(const Path& file, std::string_view suffix) {
  constexpr std::size_t kMaxNameLength = 220;
  return (file.parent_path() / file.filename().native().substr(0, kMaxNameLength)) += suffix;
}

Path temporary_for(const Path& file) {
  std::random_device device;
  return with_suffix(file, fmt::format(".{:08x}{:08x}.tmp", device(), device()));
}

bool is_temporary_for(const Path& file, const Path& candidate) {
  const std::string digits = candidate.stem().extension().string();
  return digits.size() == 1 + kRandomDigits && digits.find_first_not_of("0123456789abcdef", 1) == std::string::npos &&
         candidate.filename() == with_suffix(file, digits + ".tmp").filename();
}

void remove_temporaries_for(const Path& file) {
  const Path target = link_target(file);
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(target.parent_path(), ignored))
    if (is_temporary_for(target, entry.path())) fs::remove(entry.path(), ignored);
}

}  // namespace damier
