#include "training/arena/table_adjudicator.hpp"

#include <iostream>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/endgames/table_play.hpp"

namespace damier::arena {
namespace {

void tell_table_faults(const EndgameTables& tables) {
  for (const std::string& fault : tables.take_faults()) std::cerr << fmt::format("error: {}\n", fault);
}

}  // namespace

Adjudicator result_by_endgame_tables(const Path& folder) {
  if (!folder.empty()) require_table_folder(folder);
  const auto tables = std::make_shared<const EndgameTables>(EndgameSettings{.folder = folder});
  tell_table_faults(*tables);
  return {folder.empty() ? "the built-in endgame tables know the result"
                         : fmt::format("the endgame tables of {} pieces know the result", tables->most_pieces()),
          [tables](const Game& game, std::span<const Answer>) {
            const std::optional<Result> result = result_by_tables(*tables, game);
            tell_table_faults(*tables);
            return result;
          }};
}

}  // namespace damier::arena
