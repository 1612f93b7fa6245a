// The plug-in's three exports. No exception may leave them, and no text may outgrow the host's buffer.

#include <algorithm>
#include <atomic>
#include <memory>

#include "engine/notation/move_text.hpp"
#include "protocol/checkerboard/conversions.hpp"
#include "protocol/checkerboard/platform.hpp"
#include "protocol/checkerboard/plugin.hpp"
#include "protocol/checkerboard/settings.hpp"

#ifdef _WIN32
#define DAMIER_EXPORT extern "C" __declspec(dllexport)
#else
#define DAMIER_EXPORT extern "C" [[gnu::visibility("default")]]
#endif

namespace damier::checkerboard {
namespace {

// The interface has no handle, so there is one engine. A caller shares in it, in case the host exits during a search.
std::shared_ptr<Plugin> the_plugin() {
  static const auto plugin = std::make_shared<Plugin>(default_settings_file());
  return plugin;
}

// The final zero goes in first, as the host reads the status line while we write it.
void put_text(char* buffer, std::size_t bytes, std::string_view text) {
  if (buffer == nullptr) return;
  const std::string converted = platform::to_host_text(text);
  const std::size_t length = std::min(converted.size(), bytes - 1);
  buffer[length] = '\0';
  std::copy_n(converted.begin(), length, buffer);
}

void put_status(char* buffer, std::string text) {
  std::ranges::replace(text, '}', ')');  // It would end the PDN comment that the host may make of the text.
  put_text(buffer, kStatusBytes, text);
}

// Some hosts apply the record whether there was a move or not: this one puts a light cell's content back in its place.
MoveRecord record_of_no_move(const Board& board) {
  constexpr Cell kLight{0, 1};
  const int content = board[kLight.x][kLight.y];
  return {.new_piece = content, .old_piece = content, .from = kLight, .to = kLight};
}

}  // namespace

DAMIER_EXPORT int DAMIER_STDCALL getmove(Board* board, int colour, double seconds, char* status, int* play_now,
                                         int info, int more_info, MoveRecord* record) try {
  if (board == nullptr) throw Error("there is no board");
  if (record != nullptr) *record = record_of_no_move(*board);
  const MoveRequest request{
      .position = read_board(*board, colour),
      .limits = limits_of({seconds, info, more_info}),
      .history_broken = (info & kHistoryBroken) != 0,
      .show_status = [status](std::string_view text) { put_status(status, std::string(text)); },
      .wants_move_now = [play_now] { return play_now != nullptr && std::atomic_ref(*play_now).load() != 0; }};
  const MoveAnswer answer = the_plugin()->find_move(request);
  if (answer.move) write_board(*board, request.position.after(*answer.move));
  if (answer.move && record != nullptr) *record = record_of(request.position, *answer.move);
  return static_cast<int>(answer.claim);
} catch (const std::exception& error) {
  put_status(status, fmt::format("error: {}", error.what()));
  return static_cast<int>(Claim::unknown);
}

DAMIER_EXPORT int DAMIER_STDCALL enginecommand(const char* command, char* reply) try {
  const auto answer = the_plugin()->command(platform::from_host_text(command != nullptr ? command : ""));
  put_text(reply, kReplyBytes, answer.value_or("?"));
  return answer ? 1 : 0;
} catch (const std::exception& error) {
  put_text(reply, kReplyBytes, fmt::format("error: {}", error.what()));
  return 0;
}

// The host names only the two ends. Of several captures between them, we take the one that wins most.
DAMIER_EXPORT int DAMIER_STDCALL islegal(Board* board, int colour, int from, int to, MoveRecord* record) try {
  if (board == nullptr || std::min(from, to) < 1 || std::max(from, to) > kSquareCount) return 0;
  const Position position = read_board(*board, colour);
  const auto moves = moves_matching(position, std::array{square_numbered(from), square_numbered(to)});
  if (moves.empty()) return 0;
  const auto gain = [&](Move move) {
    return std::pair(move.captured().count(), (move.captured() & position.kings).count());
  };
  if (record != nullptr) *record = record_of(position, std::ranges::max(moves, {}, gain));
  return 1;
} catch (const std::exception&) {
  return 0;
}

static_assert(std::is_same_v<decltype(getmove), GetMove> && std::is_same_v<decltype(enginecommand), EngineCommand> &&
              std::is_same_v<decltype(islegal), IsLegal>);

}  // namespace damier::checkerboard
