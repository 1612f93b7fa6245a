// A CheckerBoard plug-in that plays the first legal move, and reports what it was asked in its status line.
// "set fault crash" and "set fault illegal" make it misbehave.

#include <cstdio>
#include <cstdlib>
#include <string>

#include "engine/support/text.hpp"
#include "protocol/checkerboard/conversions.hpp"

namespace damier::checkerboard {
namespace {

// The interface has no handle to keep these in.
std::string fault, history;

}  // namespace

extern "C" [[gnu::visibility("default")]] int enginecommand(const char* text, char* reply) {
  const std::string command = text;
  if (command == "name") {
    std::snprintf(reply, kReplyBytes, "Mock plug-in");
  } else if (command.starts_with("set fault ")) {
    fault = split_words(command).back();
  } else if (command.starts_with("set gamehist ")) {
    history = command.substr(std::string_view("set gamehist ").size());
  } else {
    std::snprintf(reply, kReplyBytes, "?");
    return 0;
  }
  return 1;
}

extern "C" [[gnu::visibility("default")]] int getmove(Board* board, int colour, double seconds, char* status,
                                                      int* /*play_now*/, int info, int /*more_info*/, MoveRecord*) {
  if (fault == "crash") std::_Exit(9);
  std::puts("bestmove 1-32");  // A host must not take this for the protocol.
  std::fflush(stdout);
  const Position position = read_board(*board, colour);
  if (fault != "illegal") write_board(*board, position.after(legal_moves(position)[0]));
  const bool history_fits = read_history(history).position() == position;
  std::snprintf(status, kStatusBytes, "seconds=%g\ninfo=%d history=%s", seconds, info, history_fits ? "fits" : "wrong");
  return static_cast<int>(Claim::draw);
}

}  // namespace damier::checkerboard
