#include <unistd.h>

#include <cmath>

#include "engine/engine.hpp"
#include "engine/network/network_file.hpp"
#include "engine/notation/fen.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace damier {
namespace {

// The file with its length and checksum put right, so that a changed byte reaches the code behind them.
std::optional<std::string> resealed(std::string_view bytes) {
  const std::size_t envelope_bytes = seal(kNetworkFormat, "").size();
  if (bytes.size() < envelope_bytes) return std::nullopt;
  ByteReader reader(bytes);
  FileFormat format = kNetworkFormat;
  format.magic = reader.take(format.magic.size());
  format.version = reader.read<std::uint32_t>();
  reader.take(sizeof(std::uint64_t));
  return seal(format, reader.take(bytes.size() - envelope_bytes));
}

void play_with(Engine& engine) {
  for (const char* fen : {"B:W21-32:B1-12", "W:WK9-20:BK1", "B:WK3,18,27:B6,10,K30"}) {
    engine.set_game(Game(parse_fen(fen)));
    require(std::abs(engine.evaluate(engine.game().position())) <= 1, "the output is within [-1, 1]", fen);
  }
  const SearchResult result = engine.search({.depth = 1});
  require(result.best && std::abs(result.score) < kInfinite, "a search gives a move and a score");
}

}  // namespace

void fuzz(std::string_view input) {
  accepts([&] { (void)decode_network(input); });
  const std::optional<std::string> bytes = resealed(input);
  if (!bytes || !accepts([&] { (void)decode_network(*bytes); })) return;

  static Engine engine({.hash_megabytes = 1});
  const Path file = std::filesystem::temp_directory_path() / fmt::format("damier-fuzz-{}.net", getpid());
  File(file, File::Mode::write).write(*bytes);
  engine.set_option("WeightsFile", file.string());
  std::filesystem::remove(file);
  play_with(engine);
}

}  // namespace damier
