// The engine plays a game against itself, and prints it as PDN.
#include <iostream>

#include "engine/engine.hpp"
#include "engine/notation/pdn/writer.hpp"

int main() {
  damier::Engine engine;
  engine.set_option("Hash", "16");

  damier::Game game;
  while (!game.ending()) {
    engine.set_game(game);
    game.play(*engine.search({.depth = 6}).best);
  }

  damier::pdn::Record record = damier::pdn::record_of(game);
  record.set_result(game.ending()->result);
  std::cout << damier::pdn::to_pdn(record);
}
