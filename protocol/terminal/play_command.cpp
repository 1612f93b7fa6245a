#include "protocol/terminal/play_command.hpp"

#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <iostream>

#include "engine/notation/fen.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/engine_flags.hpp"
#include "protocol/terminal/keyboard.hpp"
#include "protocol/terminal/search_flags.hpp"
#include "protocol/terminal/session.hpp"

namespace damier {
namespace {

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

play::Look look_of_output() {
  const bool shows_colour = isatty(STDOUT_FILENO) != 0 && environment("TERM") != "dumb";
  return shows_colour && environment("NO_COLOR").empty() ? play::Look::coloured : play::Look::plain;
}

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y.%m.%d", localtime_r(&now, &local))};
}

}  // namespace

int play_command(Arguments arguments) {
  constexpr int kUsualTime = 1000;
  Options options;
  play::Settings settings{.look = look_of_output(),
                          .echo = isatty(STDIN_FILENO) == 0,
                          .archive = "damier-games.pdn",
                          .date = today(),
                          .wants_stop = interrupted};
  Path resumed;
  CommandLine line("damier play [options]",
                   "Plays checkers with you in the terminal. Black moves first; 'help' lists what you can type.\n"
                   "Each game is added to a PDN file when it ends or you leave, also by Ctrl-C.",
                   {"damier play --level 3", "damier play --colour white --weights runs/first/best.net",
                    "damier play --fen B:WK10,K14:BK1,K5,K27", "damier play --load damier-games.pdn"});
  line.choice("colour", settings.person, {"black", "white"}, "the side that you play");
  line.choice("color", settings.person, {"black", "white"}, "the same");
  line.option("fen", "FEN", "start from this position",
              [&](const std::string& fen) { settings.start = parse_fen(fen); });
  line.path("load", resumed, "FILE", "go on with the last game of this PDN file");
  line.path("pdn", settings.archive, "FILE", "where games are kept");
  add_limit_flags(line, settings.limits, kUsualTime);
  add_engine_flags(line, options);
  line.parse(arguments);
  if (line.given("fen") && line.given("load")) throw UsageError("--fen and --load each give the position; choose one");
  if (!settings.limits.any()) settings.limits.move_time = Milliseconds(kUsualTime);

  Engine engine(options);
  play::Session session(engine, settings, std::cout);
  if (!resumed.empty()) session.load(resumed, std::nullopt);
  play::Keyboard keyboard;
  return session.run(keyboard) ? 0 : 1;
}

}  // namespace damier
