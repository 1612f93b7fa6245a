#include "protocol/terminal/game_files.hpp"

#include <iostream>

#include "engine/notation/pdn/writer.hpp"
#include "engine/storage/paths.hpp"

namespace damier {

std::optional<pdn::Entry> next_game(pdn::Reader& reader, UnknownTurn unknown_turn) {
  std::optional<pdn::Entry> entry = reader.next();
  if (!entry) {
    if (const auto note = reader.note()) std::cerr << *note << '\n';
    return std::nullopt;
  }
  if (unknown_turn == UnknownTurn::is_an_error && entry->record.has_unknown_turn())
    entry->errors.push_back(
        fmt::format("game {}: the side to move is unknown; put B or W for the ? in its FEN", entry->number));
  for (const std::string& error : entry->errors) std::cerr << error + '\n';
  return entry;
}

ReplacedOutput open_out(OutputGuard& guard, const Path& argument) {
  if (!argument.empty() && !is_printed(argument)) return guard.replacing("--out", argument);
  if (is_stream("/dev/stdout")) (void)guard.replacing("--out", "/dev/stdout");  // It may be redirected to an input.
  return {};
}

void write_game(ReplacedOutput& out, const pdn::Record& record) {
  if (out) return out.write(pdn::to_pdn(record));
  if (!(std::cout << pdn::to_pdn(record))) throw Error("cannot write to standard output");
}

}  // namespace damier
