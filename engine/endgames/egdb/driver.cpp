#include "engine/endgames/egdb/driver.hpp"

#include <cstdlib>

#if defined(_WIN32)
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <dlfcn.h>
#endif

namespace damier::egdb {
namespace {

// The driver copies a file's whole name into 260 bytes without a check.
constexpr std::size_t kMaxFolderBytes = 200;

#if defined(_WIN32)
Path driver_file() {
  const wchar_t* const named = _wgetenv(Path(kDriverVariable).c_str());
  if (named != nullptr && *named != 0) return named;
  const Path name = sizeof(void*) == 8 ? L"egdb64.dll" : L"egdb.dll";
  // CheckerBoard has the driver in its own folder, where Windows does not look for a program in `engines`.
  std::wstring program(MAX_PATH, 0);
  program.resize(GetModuleFileNameW(nullptr, program.data(), MAX_PATH));
  const Path folder = Path(program).parent_path(), above = folder.parent_path() / name;
  std::error_code unknown;
  return lower_case(folder.filename().string()) == "engines" && std::filesystem::exists(above, unknown) ? above : name;
}

std::shared_ptr<void> load_library(const Path& file) {
  const HMODULE library = LoadLibraryW(file.c_str());
  if (library == nullptr) {
    const DWORD code = GetLastError();
    throw Error(code == ERROR_MOD_NOT_FOUND ? "it was not found" : fmt::format("Windows error {}", code));
  }
  return {library, FreeLibrary};
}

void* symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

std::string narrow_name(const Path& folder) {
  if (GetACP() == CP_UTF8) return folder.string();
  std::string name(4 * folder.native().size() + 1, '\0');
  BOOL lacks_a_letter = FALSE;
  WideCharToMultiByte(CP_ACP, WC_NO_BEST_FIT_CHARS, folder.c_str(), -1, name.data(), static_cast<int>(name.size()),
                      nullptr, &lacks_a_letter);
  if (lacks_a_letter) throw Error("the egdb driver cannot read a name with letters outside the system's code page");
  return name.substr(0, name.find('\0'));
}
#else
Path driver_file() {
  const char* const named = std::getenv(kDriverVariable);
  return named != nullptr && *named != 0 ? named : "libegdb.so";
}

std::string narrow_name(const Path& folder) { return folder.string(); }

#if defined(__EMSCRIPTEN__)
std::shared_ptr<void> load_library(const Path&) { throw Error("this build loads no libraries"); }
void* symbol(void*, const char*) { return nullptr; }
#else
std::shared_ptr<void> load_library(const Path& file) {
  void* const library = dlopen(file.c_str(), RTLD_NOW);
  if (library == nullptr) throw Error(dlerror());
  return {library, dlclose};
}

void* symbol(void* library, const char* name) { return dlsym(library, name); }
#endif
#endif

}  // namespace

Driver load_driver() try {
  const std::shared_ptr<void> library = load_library(driver_file());
  Driver driver{library, reinterpret_cast<Identify*>(symbol(library.get(), "egdb_identify")),
                reinterpret_cast<Open*>(symbol(library.get(), "egdb_open"))};
  if (driver.identify == nullptr || driver.open == nullptr) throw Error("it is some other library");
  return driver;
} catch (const Error& error) {
  throw Error(
      "its databases need Ed Gilbert's egdb driver, which comes with CheckerBoard for Windows, but {} cannot be loaded "
      "({}); {} can name its file",
      driver_file().string(), error.what(), kDriverVariable);
}

std::string name_for_driver(const Path& folder) {
  std::string name = narrow_name(std::filesystem::absolute(folder));
  if (name.size() > kMaxFolderBytes) throw Error("the egdb driver takes a name of at most {} bytes", kMaxFolderBytes);
  return name;
}

}  // namespace damier::egdb
