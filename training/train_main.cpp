#include <array>

#include "protocol/cli/program.hpp"
#include "training/arena/commands.hpp"
#include "training/evolution/evolve_command.hpp"
#include "training/networks/network_commands.hpp"
#include "training/ratings/ratings.hpp"
#include "training/report/report.hpp"
#include "training/studies/study.hpp"
#include "training/tools/tools.hpp"

namespace damier {
namespace {

constexpr std::array kCommands{
    Command{"evolve", "evolve a player by self-play tournaments", evolve_command},
    Command{"report", "show what a run has evolved, as a web page", report::report_command},
    Command{"rate", "rate a run's champions by a round robin", ratings::rate_command},
    Command{"match", "play a match between two networks", arena::match_command},
    Command{"new", "write a random network", new_command},
    Command{"inspect", "show a network's architecture and origin", inspect_command},
    Command{"export", "print a paper network as text", export_command},
    Command{"import", "make a paper network from text", import_command},
    Command{"measure", "play a network against a piece counter", measure_command},
    Command{"endgames", "solve the endgame tables", endgames_command},
    Command{"label", "label positions by the endgame tables", label_command},
    Command{"book", "grow an opening book", book_command},
    Command{"tune", "tune the search's constants by self-play", tune_command},
    Command{"study", "repeat a small published experiment", studies::study_command},
};

int train_main(Arguments arguments) {
  return run_command("damier-train", "Evolves checkers players.", kCommands, arguments);
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) { return damier::run_program("damier-train", argc, argv, damier::train_main); }
