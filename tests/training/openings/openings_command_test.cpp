#include <set>

#include "tests/support/fixtures.hpp"
#include "training/games/openings.hpp"

namespace damier {
namespace {

TEST(OpeningsCommand, WritesDifferentOpeningsThatAMatchReads) {
  const ScratchFolder folder;
  const Path file = folder / "unbalanced.txt";
  ASSERT_EQ(shell("damier-train openings --count 20 --nodes 50 --out " + file.string()).status, 0);
  std::set<std::uint64_t> hashes;
  for (const Game& opening : load_opening_list(file.string())) hashes.insert(opening.position().hash());
  EXPECT_EQ(hashes.size(), 20);
}

TEST(OpeningsCommand, DependsOnTheSeedAndNotOnTheThreads) {
  const auto found = [](const std::string& flags) {
    return shell("damier-train openings --count 5 --nodes 50 " + flags + " | grep -v '#'").out;
  };
  const std::string alone = found("--threads 1");
  EXPECT_EQ(found("--threads 3"), alone);
  EXPECT_NE(found("--threads 1 --seed 2"), alone);
}

TEST(OpeningsCommand, ItsGamesAreDrawnLessThanThoseOfTheBallots) {
  const ScratchFolder folder;
  const std::string file = (folder / "unbalanced.txt").string();
  ASSERT_EQ(shell("damier-train openings --count 15 --nodes 300 --out " + file).status, 0);
  const auto draws = [&](const std::string& openings) {
    const Path games = folder / "games.pdn";
    std::filesystem::remove(games);
    shell(fmt::format(
        "damier-train match built-in built-in --hash 1 --nodes 1000 --games 30 --adjudicate-endgames --openings {} "
        "--pdn {}",
        openings, games.string()));
    return std::stoi(shell("grep -c 'Result \"1/2' " + games.string()).out);
  };
  EXPECT_LT(draws(file), draws("3move"));
}

}  // namespace
}  // namespace damier
