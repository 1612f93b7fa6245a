#include <array>

#include "protocol/cli/program.hpp"
#include "training/arena/match.hpp"
#include "training/ratings/ratings.hpp"
#include "training/report/report.hpp"
#include "training/studies/commands.hpp"

namespace damier {

// Each is defined in the folder of its subject, and nothing else calls it.
int evolve_command(Arguments arguments);
int new_command(Arguments arguments);
int inspect_command(Arguments arguments);
int export_command(Arguments arguments);
int import_command(Arguments arguments);
int measure_command(Arguments arguments);
int endgames_command(Arguments arguments);
int label_command(Arguments arguments);
int book_command(Arguments arguments);
int openings_command(Arguments arguments);
int tune_command(Arguments arguments);
int wdl_command(Arguments arguments);

namespace {

constexpr std::array kStudies{
    Command{"reversi", "every game of Reversi on a small board, and weighted squares", studies::reversi_study},
    Command{"rook", "king and rook against king: minimax beside the exact solution", studies::rook_study},
    Command{"matrix", "the value and the optimal strategies of a zero-sum game", studies::matrix_study},
    Command{"rps", "strategies for rock-paper-scissors that evolve against an opponent", studies::rps_study},
    Command{"islands", "the automata of the tile game Small Islands, ranked and evolved", studies::islands_study},
};

int study_command(Arguments arguments) {
  return run_command("damier-train study",
                     "Repeats small published experiments with the search and the evolution that checkers uses.",
                     kStudies, arguments);
}

constexpr std::array kCommands{
    Command{"evolve", "evolve a player by self-play tournaments", evolve_command},
    Command{"report", "show what a run has evolved, as a web page", report::report_command},
    Command{"rate", "rate a run's champions by a round robin", ratings::rate_command},
    Command{"match", "play a match between two networks", arena::match_command},
    Command{"new", "write a random network", new_command},
    Command{"inspect", "show a network's architecture and origin", inspect_command},
    Command{"export", "write a network or a population for NumPy, or a paper network as text", export_command},
    Command{"import", "make a network from what export wrote", import_command},
    Command{"measure", "play a network against a piece counter", measure_command},
    Command{"endgames", "solve the endgame tables", endgames_command},
    Command{"label", "label positions by the endgame tables", label_command},
    Command{"book", "grow an opening book", book_command},
    Command{"openings", "find unbalanced openings for matches", openings_command},
    Command{"tune", "tune the search's constants by self-play", tune_command},
    Command{"wdl", "fit the win, draw and loss chances to self-play", wdl_command},
    Command{"study", "repeat a small published experiment", study_command},
};

int train_main(Arguments arguments) {
  return run_command("damier-train", "Evolves checkers players.", kCommands, arguments);
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) { return damier::run_program("damier-train", argc, argv, damier::train_main); }
