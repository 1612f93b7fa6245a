#include <array>

#include "protocol/cli/program.hpp"
#include "training/endgames/commands.hpp"

namespace damier {
namespace {

constexpr std::array kCommands{
    Command{"endgames", "solve the endgame tables", endgames_command},
};

int train_main(Arguments arguments) {
  return run_command("damier-train", "Evolves checkers players.", kCommands, arguments);
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) { return damier::run_program("damier-train", argc, argv, damier::train_main); }
