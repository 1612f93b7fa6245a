#include "engine/storage/paths.hpp"

#include <array>
#include <cstdlib>
#include <random>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#endif

namespace damier {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kRandomDigits = 16;

#ifdef _WIN32
// The volume and the number of a plain file.
std::optional<std::array<DWORD, 3>> identity_of(const Path& path) {
  const std::optional<int> descriptor = descriptor_named(path);
  if (!descriptor && is_stream(path)) return std::nullopt;
  const HANDLE file = descriptor ? reinterpret_cast<HANDLE>(_get_osfhandle(*descriptor))
                                 : CreateFileW(path.c_str(), 0, 0, nullptr, OPEN_EXISTING, 0, nullptr);
  BY_HANDLE_FILE_INFORMATION about{};
  const bool is_known = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about);
  if (!descriptor) CloseHandle(file);
  if (!is_known) return std::nullopt;
  return std::array{about.dwVolumeSerialNumber, about.nFileIndexHigh, about.nFileIndexLow};
}
#else
bool lists_descriptors(const Path& folder) {
  std::error_code unknown;
  return folder == "/dev/fd" || fs::equivalent(folder, "/proc/self/fd", unknown);
}
#endif

}  // namespace

#ifdef _WIN32
// GCC's library follows no links here, and its absolute() takes \\server\share for a folder of the current drive.
Path link_target(const Path& path) {
  const std::unique_ptr<wchar_t, void (*)(void*)> whole(_wfullpath(nullptr, path.c_str(), 0), std::free);
  return whole ? Path(whole.get()) : path;
}

std::optional<int> descriptor_named(const Path& path) {
  constexpr std::array kNames{L"/dev/stdin", L"/dev/stdout", L"/dev/stderr"};
  for (int number = 0; number < std::ssize(kNames); ++number)
    if (path.native() == kNames[number]) return number;
  return std::nullopt;
}

// NUL, CON and named pipes all have whole names that begin so.
bool is_stream(const Path& path) {
  return descriptor_named(path) || link_target(path).native().starts_with(LR"(\\.\)");
}

bool are_one_file(const Path& one, const Path& other) {
  const auto identity = identity_of(one);
  return identity && identity == identity_of(other);
}
#else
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

bool are_one_file(const Path& one, const Path& other) {
  std::error_code unknown;
  return fs::is_regular_file(one, unknown) && fs::equivalent(one, other, unknown);
}
#endif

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
