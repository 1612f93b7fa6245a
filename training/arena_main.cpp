#include "training/arena/match.hpp"

int main(int argc, char** argv) {
  return damier::run_program("damier-arena", argc, argv, damier::arena::arena_command);
}
