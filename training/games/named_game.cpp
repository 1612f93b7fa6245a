#include "training/games/named_game.hpp"

#include "engine/notation/pdn/writer.hpp"

namespace damier {

std::string to_pdn(const NamedGame& game, std::string_view event, std::int64_t round) {
  pdn::Record record = pdn::record_of(game.played.game);
  record.set_tag("Event", event);
  record.set_tag("Round", fmt::format("{}", round));
  record.set_tag("Black", game.black);
  record.set_tag("White", game.white);
  record.set_result(game.played.result);
  record.set_tag("Termination", to_text(game.played.termination));
  return pdn::to_pdn(record);
}

}  // namespace damier
