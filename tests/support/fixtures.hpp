#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "engine/endgames/table_play.hpp"
#include "engine/network/network.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/rules/game.hpp"
#include "engine/storage/files.hpp"
#include "engine/support/random.hpp"

namespace damier {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

void PrintTo(const Position& position, std::ostream* out);
void PrintTo(Move move, std::ostream* out);

// A path from the top of the checkout.
Path source_path(const Path& relative);
// A path in the folder of outside data beside the checkout. A test skips if it does not exist.
Path shared_path(const Path& relative);
// A program of this build.
Path program_path(const std::string& name);

std::string contents_of(const Path& path);
// The rows below the header of a file of tab-separated values; lines that start with # are comments.
std::vector<std::vector<std::string>> rows_of(const Path& path);

// The message of the Error that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

// A game from a FEN ("" for the start) and moves with spaces between them.
Game game_of(const std::string& fen, const std::string& moves = "");

// Positions from random games, and positions with pieces strewn at random.
std::vector<Position> played_positions(int count, Random random);
std::vector<Position> strewn_positions(int count, Random random);

// An empty folder that is removed afterwards.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  Path path_;
};

struct ShellResult {
  int status;
  std::string out, err;
};

// Runs a command line in bash, with this build's programs first on the PATH.
ShellResult shell(const std::string& command, const std::string& input = "");

// The champion of the paper's run, whose weights are far larger than a founder's.
PaperNetwork evolved_paper_network();

// Integers all over their ranges, or with `extreme` only the largest either way.
StrongNetwork strewn_strong_network(const StrongShape& shape, Random random, bool extreme = false);
NTuples strewn_tuples(std::string_view sub_boards, int index_bits, Random random);

// Perfect play. In a draw it sets the most traps, leaving the largest share of replies that lose; in a loss it plays
// each move out and takes the longest.
// The position must be in the tables, and have a legal move.
Move toughest_move(const EndgameTables& tables, const Game& game);

// All the games of a file. Throws the first error.
std::vector<pdn::Record> read_games(const Path& file);

}  // namespace damier
