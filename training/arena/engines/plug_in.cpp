#include "training/arena/engines/plug_in.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>

#include "protocol/checkerboard/board.hpp"

namespace damier::arena {
namespace {

// Larger than the interface promises, for engines that do not count.
using TextBuffer = std::array<char, 4 * checkerboard::kStatusBytes>;

std::string one_line_from(const TextBuffer& buffer) {
  std::string text(buffer.begin(), std::ranges::find(buffer, '\0'));
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' '; }, ' ');
  return join(split_words(text), " ");
}

template <typename Function>
Function* exported(void* handle, const char* name, const Path& library) {
  void* const address = dlsym(handle, name);
  if (address == nullptr) throw Error("{} is not a CheckerBoard plug-in: it has no {}", library.string(), name);
  return reinterpret_cast<Function*>(address);
}

}  // namespace

PlugIn::PlugIn(const Path& library) {
  void* const handle = dlopen(std::filesystem::absolute(library).c_str(), RTLD_NOW);
  if (handle == nullptr) throw Error("cannot load {}", dlerror());
  get_move_ = exported<checkerboard::GetMove>(handle, "getmove", library);
  engine_command_ = exported<checkerboard::EngineCommand>(handle, "enginecommand", library);
}

PlugIn::Reply PlugIn::command(const std::string& text) const {
  TextBuffer reply{};
  const bool handled = engine_command_(text.c_str(), reply.data()) != 0;
  return {handled, one_line_from(reply)};
}

PlugIn::Play PlugIn::play(const Game& game, const checkerboard::Timing& timing) const {
  command("set gamehist " + checkerboard::history_text(game));
  checkerboard::Board board{};
  checkerboard::write_board(board, game.position());
  checkerboard::MoveRecord record{};
  TextBuffer status{};
  int play_now = 0;
  get_move_(&board, checkerboard::colour_code(game.position().side), timing.seconds, status.data(), &play_now,
            timing.info, timing.more_info, &record);
  return {checkerboard::move_leading_to(game.position(), board), one_line_from(status)};
}

}  // namespace damier::arena
