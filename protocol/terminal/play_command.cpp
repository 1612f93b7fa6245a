#include <cstdlib>
#include <iostream>

#include "engine/notation/fen.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/console.hpp"
#include "protocol/cli/output_flags.hpp"
#include "protocol/terminal/commands.hpp"
#include "protocol/terminal/saved_games.hpp"
#include "protocol/terminal/session.hpp"

namespace damier {
namespace {

// Standard input, which also ends at Ctrl-C and when its terminal is closed, so that the program can still save.
class Keyboard : public std::streambuf {
 public:
  Keyboard() { console::outlive_terminal(); }

 private:
  int_type underflow() override {
    if (!ended_) buffer_ = console::read_input();
    ended_ = buffer_.empty();
    setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
    return ended_ ? traits_type::eof() : traits_type::to_int_type(buffer_.front());
  }

  std::string buffer_;
  bool ended_ = false;
};

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

play::Style output_style() {
  const bool shows_colour = console::is_terminal(stdout) && environment("TERM") != "dumb";
  return shows_colour && environment("NO_COLOR").empty() ? play::Style::coloured : play::Style::plain;
}

// American players call the side that moves first Red.
Colour colour_named(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>({"black", "red", "white"});
  return kNames[parse_choice("--colour", name, kNames)] == "white" ? Colour::white : Colour::black;
}

}  // namespace

int play_command(Arguments arguments) {
  constexpr int kDefaultMoveTime = 1000;
  Options options{.own_book = true};
  play::Settings settings{.style = output_style(),
                          .echo = !console::is_terminal(stdin),
                          .autosave = "damier-games.pdn",
                          .date = pdn::today(),
                          .wants_stop = interrupted};
  Path resumed;
  CommandLine line("damier play [options]",
                   "Plays checkers with you in the terminal. Black moves first; 'help' lists what you can type.\n"
                   "Each game is added to a PDN file when it ends or you leave, also by Ctrl-C.",
                   {"damier play --level 3", "damier play --colour white --weights runs/first/best.net",
                    "damier play --fen B:WK10,K14:BK1,K5,K27", "damier play --load damier-games.pdn"});
  const auto set_colour = [&](const std::string& name) { settings.human = colour_named(name); };
  line.option("colour", "black|red|white", "the side that you play; red is black", set_colour, "black");
  line.option("color", "black|red|white", "the same", set_colour);
  line.option("fen", "FEN", "start from this position",
              [&](const std::string& fen) { settings.start = parse_fen(fen); });
  line.path("load", resumed, "FILE", "go on with the last game of this PDN file, as it was played");
  line.path("pdn", settings.autosave, "FILE", "where games are kept");
  add_overwrite_flag(line, settings.guard);
  add_limit_flags(line, settings.limits, kDefaultMoveTime);
  add_engine_flags(line, options);
  line.parse(arguments);
  if (line.given("fen") && line.given("load")) throw UsageError("--fen and --load each give the position; choose one");
  if (!settings.limits.any()) settings.limits.move_time = Milliseconds(kDefaultMoveTime);
  if (!line.given("own-book")) options.own_book = options.book_suits_network();
  add_engine_inputs(settings.guard, options);
  // A file that was named is refused now, and not after the game.
  if (line.given("pdn")) (void)play::open_for_games(settings.guard, "--pdn", settings.autosave);

  Engine engine(options);
  play::Session session(engine, settings, std::cout);
  if (!resumed.empty()) session.load(resumed, std::nullopt, line.all_given());
  Keyboard keyboard;
  return session.run(keyboard) ? 0 : 1;
}

}  // namespace damier
