#include "engine/endgames/egdb/database.hpp"

#include <algorithm>
#include <array>

namespace damier::egdb {
namespace {

constexpr int kMaxSteps = 32;

// The driver's log has no room for a pointer of ours. Its last line says why it has failed.
thread_local std::array<char, 256> last_logged;

void keep_last_line(const char* line) {
  const std::string_view text = trim(line);
  if (!text.empty()) last_logged[text.copy(last_logged.data(), last_logged.size() - 1)] = '\0';
}

// Alpha-beta over the positions that the database leaves out, such as those in which either side could capture.
class Resolver {
 public:
  Resolver(Handle& handle, Effort effort)
      : handle_(handle),
        only_if_cached_(effort == Effort::in_memory),
        max_steps_(effort == Effort::thorough ? kMaxSteps
                   : effort == Effort::quick  ? 2
                                              : 0) {}

  // The outcome is known if it is the same whether all that is unknown goes against the mover or in its favour.
  std::optional<Outcome> outcome(const Position& position) {
    for (steps_ = std::min(1, max_steps_);; steps_ *= 2) {
      met_unknown_ = false;
      const Outcome least = search(position, 0, Outcome::loss, Outcome::win, Outcome::loss);
      if (least == Outcome::win || !met_unknown_ || search(position, 0, least, Outcome::win, Outcome::win) == least)
        return least;
      if (steps_ == max_steps_ || nodes_left_ <= 0) return std::nullopt;
    }
  }

 private:
  // `steps` are the moves without a capture that led here.
  Outcome search(const Position& position, int steps, Outcome alpha, Outcome beta, Outcome if_unknown) {
    if (position.own.none()) return Outcome::loss;
    --nodes_left_;
    if (!must_capture(position)) {
      if (!must_capture(position.passed()))
        if (const std::optional<Outcome> found = stored(position, if_unknown)) return *found;
      if (std::count(path_.begin(), path_.begin() + steps, position) > 0) return Outcome::draw;
      if (steps == steps_ || nodes_left_ <= 0) return unknown(if_unknown);
      path_[steps++] = position;
    }
    for (const Move move : legal_moves(position)) {
      const Outcome reply = search(position.after(move), steps, opposite(beta), opposite(alpha), opposite(if_unknown));
      alpha = std::max(alpha, opposite(reply));
      if (alpha >= beta) break;
    }
    return alpha;
  }

  // Empty if the moves have to tell.
  std::optional<Outcome> stored(const Position& position, Outcome if_unknown) {
    Board board{position.pieces(Colour::black).bits(), position.pieces(Colour::white).bits(), position.kings.bits()};
    const Side side = position.side == Colour::black ? Side::black : Side::white;
    switch (handle_.look_up(&handle_, &board, side, only_if_cached_ ? 1 : 0)) {
      case Answer::not_stored: return std::nullopt;
      case Answer::win: return Outcome::win;
      case Answer::loss: return Outcome::loss;
      case Answer::draw: return Outcome::draw;
    }
    return unknown(if_unknown);
  }

  Outcome unknown(Outcome assumed) {
    met_unknown_ = true;
    return assumed;
  }

  Handle& handle_;
  const bool only_if_cached_;
  const int max_steps_;
  int steps_ = 0, nodes_left_ = 20'000;
  bool met_unknown_ = false;
  std::array<Position, kMaxSteps> path_;
};

}  // namespace

bool seems_to_be_in(const Path& folder) {
  std::error_code error;
  for (std::filesystem::directory_iterator file(folder, error), end; file != end; file.increment(error)) {
    const std::string name = lower_case(file->path().filename().string());
    const std::string extension = Path(name).extension().string();
    if ((name.starts_with("db") || name.starts_with("idb")) && (extension.starts_with(".idx") || extension == ".base2"))
      return true;
  }
  return false;
}

Source identify(const Path& folder) {
  return naming_file(folder, [&]() -> Source {
    const Driver driver = load_driver();
    Kind kind{};
    int pieces = 0;
    if (driver.identify(name_for_driver(folder).c_str(), &kind, &pieces) != 0)
      throw Error("the egdb driver does not recognise its databases: they are damaged, or newer than the driver");
    pieces = std::min(pieces, kMaxEndgamePieces);
    switch (kind) {
      case Kind::cake: return {driver, folder, "Cake", pieces, 4};
      case Kind::chinook: return {driver, folder, "Chinook", pieces, 4};
      case Kind::kingsrow:
      case Kind::kingsrow_version_2:
      case Kind::kingsrow_version_3: return {driver, folder, "Kingsrow", pieces, 5};
    }
    throw Error("its databases are for Italian checkers, or hold only distances; name those of wins, losses and draws");
  });
}

Database::Database(Source source, int cache_megabytes)
    : source_(std::move(source)), handle_(nullptr, [](Handle* handle) { return handle->close(handle); }) {
  naming_file(source_.folder, [&] {
    keep_last_line("it gives no reason");
    const std::string name = name_for_driver(source_.folder);
    handle_.reset(
        source_.driver.open(kBoardBySquareNumber, source_.pieces, cache_megabytes, name.c_str(), keep_last_line));
    if (!handle_) throw Error("the egdb driver cannot open its databases: {}", printable(last_logged.data()));
  });
}

std::optional<Outcome> Database::outcome(const Position& position, Effort effort) const {
  if (!source_.covers(Slice::of(position)) || position.other.none()) return std::nullopt;
  return Resolver(*handle_, effort).outcome(position);
}

}  // namespace damier::egdb
