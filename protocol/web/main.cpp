// The WebAssembly module: one adapter, and the one function that JavaScript calls.
#include <emscripten.h>

#include "engine/storage/files.hpp"
#include "protocol/web/adapter.hpp"
#include "training/games/openings.hpp"

// These take the place of the libraries' own, so that the module is small. binding/instance.ts writes the files that
// its user wants. The engine takes lacking tables for a fault, and plays on without them.
namespace damier::embedded {
namespace {

std::string taken(const Path& file) {
  std::string bytes = read_file(file, INT32_MAX);
  std::filesystem::remove(file);
  return bytes;
}

}  // namespace

std::string_view default_network_file() {
  static const std::string bytes = taken("/network");
  return bytes;
}
std::string_view built_in_book_file() {
  static const std::string bytes = taken("/book");
  return bytes;
}
std::string_view built_in_tables_file() {
  static const std::string bytes = taken("/tables");
  return bytes;
}

}  // namespace damier::embedded

// clang-format off
EM_JS(void, damier_progress, (const char* json), { Module.onProgress(UTF8ToString(json)); })
// clang-format on

// The answer lasts until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* damier_call(const char* name, const char* request) {
  using namespace damier;
  static web::Adapter adapter(
      {{"3move", three_move_ballots}, {"2move", two_move_ballots}, {"11man", acf_eleven_man_ballots}},
      [](const std::string& json) { damier_progress(json.c_str()); }, std::filesystem::exists("/book"));
  static std::string answer;
  answer = adapter.call(name, request);
  return answer.c_str();
}
