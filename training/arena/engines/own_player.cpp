#include "engine/engine.hpp"
#include "engine/support/random.hpp"
#include "training/arena/engines/player.hpp"

namespace damier::arena {
namespace {

class OwnPlayer final : public Player {
 public:
  OwnPlayer(const Options& options, const EngineHooks& hooks) : engine_(options), is_aborted_(hooks.is_aborted) {
    // A match without the tables that were asked for would measure something else.
    if (const std::vector<std::string> faults = engine_.take_faults(); !faults.empty()) throw Error(faults.front());
    info.name = kEngineName;
  }

  void new_game(Milliseconds /*timeout*/) override { engine_.new_game(); }

  MoveData think(const MoveRequest& request) override {
    MoveData data;
    const auto note = [&data](const SearchInfo& line) {
      if (line.rank != 1) return;
      data.depth = line.depth;
      data.score = line.score;
    };
    engine_.set_game(request.game);
    const Stopwatch thinking;
    const SearchResult result = engine_.search(request.limits, {.on_info = note, .wants_stop = is_aborted_});
    data.time = thinking.elapsed();
    if (is_aborted_ && is_aborted_()) throw Aborted{};
    data.move = result.best.value();
    data.nodes = result.nodes;
    data.info_string = join(engine_.take_faults(), "; ");
    return data;
  }

 private:
  Engine engine_;
  std::function<bool()> is_aborted_;
};

// The trainer replaces a run's best.net, so it is the contents that tell one network from another.
std::string description_of(const Options& options) {
  constexpr std::size_t kMaxNetworkBytes = 256 << 20;
  std::vector<std::string> words;
  for (const Option& option : option_table())
    if (option.get(options) != option.get({}))
      words.push_back(fmt::format("option.{}={}", option.name, option.get(options)));
  if (!options.weights_file.empty()) {
    std::uint64_t hash = 0;
    for (const unsigned char byte : read_file(options.weights_file, kMaxNetworkBytes)) hash = scramble(hash + byte + 1);
    words.push_back(fmt::format("checksum={}", hash % 1'000'000'000));
  }
  return join(words, " ");
}

}  // namespace

EngineConfig own_engine_config(std::string name, const Options& options, const Limits& limits) {
  return {std::move(name), description_of(options), limits,
          [options](const EngineHooks& hooks, Milliseconds) { return std::make_unique<OwnPlayer>(options, hooks); }};
}

}  // namespace damier::arena
