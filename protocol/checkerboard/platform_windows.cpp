#ifdef _WIN32

#include <windows.h>

#include "protocol/checkerboard/platform.hpp"

namespace damier::platform {
namespace {

constexpr DWORD kMaxPathLength = 32768;

std::string recoded(std::string_view text, UINT from, UINT to) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(text.size(), 0);
  const int units = MultiByteToWideChar(from, 0, text.data(), size, wide.data(), size);
  std::string result(4 * wide.size(), 0);
  result.resize(WideCharToMultiByte(to, 0, wide.data(), units, result.data(), 4 * size, nullptr, nullptr));
  return result;
}

}  // namespace

std::optional<Path> path_from_environment(const std::string& name) {
  std::wstring value(kMaxPathLength, 0);
  value.resize(GetEnvironmentVariableW(Path(name).c_str(), value.data(), kMaxPathLength));
  return value.empty() ? std::nullopt : std::optional<Path>(value);
}

std::optional<Path> settings_folder() {
  const auto application_data = path_from_environment("APPDATA");
  return application_data ? std::optional(*application_data / "Damier") : std::nullopt;
}

Path own_file() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     reinterpret_cast<LPCWSTR>(&own_file), &module);
  std::wstring name(kMaxPathLength, 0);
  name.resize(GetModuleFileNameW(module, name.data(), kMaxPathLength));
  return name;
}

std::string from_host_text(std::string_view text) { return recoded(text, CP_ACP, CP_UTF8); }

std::string to_host_text(std::string_view text) { return recoded(text, CP_UTF8, CP_ACP); }

}  // namespace damier::platform

#endif
