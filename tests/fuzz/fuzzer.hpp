#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "engine/support/error.hpp"

namespace damier {

// Each fuzzer defines this. Any exception that leaves it is a finding.
void fuzz(std::string_view input);

inline void require(bool holds, std::string_view promise, std::string_view evidence = "") {
  if (holds) return;
  std::fputs(fmt::format("Broken: {}\n{}\n", promise, evidence).c_str(), stderr);
  std::abort();
}

// Says whether `read` took its input. A refusal is an Error whose message is one line of modest length.
template <typename Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const Error& error) {
    const std::string_view message = error.what();
    require(message.size() < 1000 && message.find('\n') == message.npos, "a refusal is one short line", message);
    return false;
  }
}

}  // namespace damier

// NOLINTNEXTLINE(misc-definitions-in-headers): each fuzzer is a program of one source.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  damier::fuzz({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
