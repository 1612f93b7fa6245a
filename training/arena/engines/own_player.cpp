#include <atomic>
#include <future>

#include "engine/engine.hpp"
#include "protocol/cli/output_flags.hpp"
#include "training/arena/engines/player.hpp"
#include "training/games/input_checksum.hpp"

namespace damier::arena {
namespace {

class OwnPlayer final : public Player {
 public:
  OwnPlayer(const Options& options, const EngineHooks& hooks) : engine_(options), is_aborted_(hooks.is_aborted) {
    engine_.prepare();
    // A match without the tables or the memory that were asked for would measure something else.
    if (const std::vector<std::string> faults = engine_.take_faults(); !faults.empty()) throw Error(faults.front());
    own_name = kEngineName;
  }

  ~OwnPlayer() override { stopped_ = true; }

  void new_game(Milliseconds /*timeout*/) override { engine_.new_game(); }

  MoveData think(const MoveRequest& request) override {
    engine_.set_game(request.game);
    return search(request.limits);
  }

  void ponder(const MoveRequest& request) override {
    engine_.set_game(request.game);
    pondering_ = true;
    ponder_search_ = std::async(std::launch::async, [this, limits = request.limits] { return search(limits); });
  }

  MoveData ponder_hit(const MoveRequest& /*request*/) override {
    const Stopwatch since_hit;
    pondering_ = false;
    MoveData data = ponder_search_.get();
    data.time = since_hit.elapsed();
    return data;
  }

  void stop_pondering(Milliseconds /*timeout*/) override {
    stopped_ = true;
    (void)ponder_search_.get();
    stopped_ = pondering_ = false;
  }

 private:
  MoveData search(const Limits& limits) {
    MoveData data;
    const auto note = [&data](const SearchInfo& line) {
      if (line.rank == 1) data.note(line.depth, line.score);
    };
    const auto is_aborted = [this] { return is_aborted_ && is_aborted_(); };
    const Stopwatch thinking;
    const SearchResult result = engine_.search(limits, {.on_info = note,
                                                        .wants_stop = [&] { return stopped_ || is_aborted(); },
                                                        .is_pondering = [this] { return pondering_.load(); }});
    data.time = thinking.elapsed();
    if (is_aborted()) throw Aborted{};
    data.move = result.best.value();
    data.reply = result.reply;
    data.nodes = result.nodes;
    data.info_string = join(engine_.take_faults(), "; ");
    return data;
  }

  Engine engine_;
  std::function<bool()> is_aborted_;
  std::atomic<bool> pondering_ = false, stopped_ = false;
  std::future<MoveData> ponder_search_;  // Last, so that it is waited for before the others go.
};

// The trainer replaces a run's best.net, so it is the contents that tell one network from another.
std::string description_of(const Options& options) {
  constexpr std::size_t kMaxNetworkBytes = 256 << 20;
  std::vector<std::string> words;
  for (const Option& option : option_table())
    if (option.get(options) != option.get({}))
      words.push_back(fmt::format("option.{}={}", option.name, option.get(options)));
  if (!options.weights_file.empty()) {
    const std::uint64_t hash = hash_of(read_file(path_from(options.weights_file), kMaxNetworkBytes));
    words.push_back(fmt::format("checksum={}", hash % 1'000'000'000));
  }
  return join(words, " ");
}

}  // namespace

std::string absolute_or_same(const std::string& word, const Path& folder) {
  std::error_code missing;
  const Path path = std::filesystem::canonical(folder / path_from(word), missing);
  return word.empty() || missing ? word : path.string();
}

EngineConfig own_engine_config(std::string name, const Options& options, const MatchLimit& limits) {
  Options absolute = options;
  for (const Option& option : option_table())
    if (option.is_path()) option.set(absolute, absolute_or_same(option.get(options)));
  return {std::move(name),
          description_of(options),
          limits,
          [options](const EngineHooks& hooks, Milliseconds) { return std::make_unique<OwnPlayer>(options, hooks); },
          options.ponder,
          description_of(absolute),
          engine_inputs(options)};
}

}  // namespace damier::arena
