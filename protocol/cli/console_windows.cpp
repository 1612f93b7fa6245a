#ifdef _WIN32

#include <io.h>
#include <windows.h>

#include <array>
#include <future>
#include <iostream>
#include <span>
#include <thread>

#include "engine/storage/files.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/console.hpp"

// The C library has this function, but no header for it.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expands_wildcards, int* mode);

namespace damier::console {
namespace {

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

std::string to_utf8(std::wstring_view text) { return Path(text).string(); }

bool is_console(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode);
}

// The C library would show each byte as a letter. This keeps no state, so any thread may write its whole letters.
class ConsoleOutput : public std::streambuf {
 public:
  explicit ConsoleOutput(std::FILE* stream) : console_(handle_of(stream)) {}

 private:
  std::streamsize xsputn(const char* text, std::streamsize count) override {
    const auto bytes = static_cast<int>(count);
    std::wstring wide(bytes, 0);
    DWORD units = MultiByteToWideChar(CP_UTF8, 0, text, bytes, wide.data(), bytes);
    return WriteConsoleW(console_, wide.data(), units, &units, nullptr) ? count : 0;
  }
  int_type overflow(int_type letter) override {
    const char byte = traits_type::to_char_type(letter);
    return xsputn(&byte, 1) == 1 ? letter : traits_type::eof();
  }

  const HANDLE console_;
};

std::string wait_for_input() {
  const HANDLE input = handle_of(stdin);
  DWORD count = 0;
  if (!is_console(stdin)) {
    std::array<char, 4096> bytes{};
    ReadFile(input, bytes.data(), bytes.size(), &count, nullptr);
    return {bytes.data(), count};
  }
  std::array<wchar_t, 4096> line{};
  ReadConsoleW(input, line.data(), line.size(), &count, nullptr);
  constexpr wchar_t kControlD = 4, kControlZ = 26;
  if (line[0] == kControlD || line[0] == kControlZ) return "";
  std::string text = to_utf8({line.data(), count});
  if (text.ends_with("\r\n")) text.erase(text.size() - 2, 1);  // One key ends one line.
  return text;
}

}  // namespace

std::vector<std::string> begin_program(int /*argc*/, char** /*argv*/) {
  // The streams use these until the very end, so they are never destroyed.
  if (is_console(stdout)) std::cout.rdbuf(new ConsoleOutput(stdout));
  if (is_console(stderr)) std::cerr.rdbuf(new ConsoleOutput(stderr));

  // The arguments of main() are in the system's code page, which lacks most letters.
  int count = 0, mode = 0;
  wchar_t **wide = nullptr, **environment = nullptr;
  if (__wgetmainargs(&count, &wide, &environment, TRUE, &mode) != 0) throw Error("cannot read the command line");
  std::vector<std::string> words;
  for (const wchar_t* const word : std::span(wide, count).subspan(1)) words.push_back(to_utf8(word));
  return words;
}

// Before Windows 10 a console refuses the mode for escape codes.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) &&
         (stream == stdin || SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING));
}

std::size_t columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  return GetConsoleScreenBufferInfo(handle_of(stderr), &screen) ? screen.srWindow.Right - screen.srWindow.Left + 1 : 0;
}

void outlive_terminal() { catch_interrupts(); }

// Ctrl-C does not end the reading of a pipe, so a thread reads that can be left behind.
std::string read_input() {
  std::packaged_task<std::string()> reading(wait_for_input);
  std::future<std::string> bytes = reading.get_future();
  if (!interrupted()) std::thread(std::move(reading)).detach();
  while (!interrupted())
    if (bytes.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready) return bytes.get();
  return "";
}

}  // namespace damier::console

#endif
