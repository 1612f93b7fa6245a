#include <array>

#include "protocol/cli/program.hpp"

namespace damier {
namespace {

constexpr std::array<Command, 0> kCommands{};

int engine_main(Arguments arguments) {
  return run_command("damier", "An English checkers engine.", kCommands, arguments);
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) { return damier::run_program("damier", argc, argv, damier::engine_main); }
