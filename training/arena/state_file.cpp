#include "training/arena/state_file.hpp"

#include <tuple>

#include "engine/storage/bytes.hpp"

namespace damier::arena {
namespace {

template <typename T, typename Wanted>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Wanted>;

// The layout of the file, for writing and for reading.
auto fields_of(MaybeConst<Tally> auto& it) { return std::tie(it.wins, it.draws, it.losses, it.pentanomial); }
auto fields_of(MaybeConst<Pairing> auto& it) { return std::tie(it.first, it.second, it.tally, it.last); }
auto fields_of(MaybeConst<Forfeit> auto& it) { return std::tie(it.round, it.engine, it.opponent, it.reason); }
auto fields_of(MaybeConst<Conduct> auto& it) {
  return std::tie(it.own_name, it.moves, it.overruns, it.seconds, it.longest_seconds, it.nodes, it.depths,
                  it.moves_with_depth, it.forfeits);
}
auto fields_of(MaybeConst<Standings> auto& it) {
  return std::tie(it.pairings, it.conduct, it.finishes, it.first_forfeits, it.seconds);
}
auto fields_of(MaybeConst<MatchState> auto& it) {
  return std::tie(it.terms, it.standings, it.finished, it.pdn_offset, it.pdn_tail);
}

template <typename T>
concept Growing = requires(T list) {
  list.emplace_back();
};

template <typename T>
void put(ByteWriter& writer, const T& value) {
  if constexpr (std::same_as<T, bool> || std::same_as<T, GameScore>) {
    writer.write(static_cast<std::uint8_t>(value));
  } else if constexpr (Number<T>) {
    writer.write(value);
  } else if constexpr (std::same_as<T, std::string>) {
    writer.write_text(value);
  } else if constexpr (std::ranges::range<T>) {
    if constexpr (Growing<T>) writer.write(static_cast<std::uint32_t>(value.size()));
    for (const auto& item : value) put(writer, item);
  } else {
    std::apply([&writer](const auto&... field) { (put(writer, field), ...); }, fields_of(value));
  }
}

template <typename T>
void get(ByteReader& reader, T& value) {
  if constexpr (std::same_as<T, bool> || std::same_as<T, GameScore>) {
    const auto byte = reader.read<std::uint8_t>();
    if (byte > static_cast<std::uint8_t>(GameScore::win)) throw Error("damaged: a result is out of range");
    value = static_cast<T>(byte);
  } else if constexpr (Number<T>) {
    value = reader.read<T>();
  } else if constexpr (std::same_as<T, std::string>) {
    value = reader.read_text();
  } else if constexpr (Growing<T>) {
    for (auto left = reader.read<std::uint32_t>(); left > 0; --left) get(reader, value.emplace_back());
  } else if constexpr (std::ranges::range<T>) {
    for (auto& item : value) get(reader, item);
  } else {
    std::apply([&reader](auto&... field) { (get(reader, field), ...); }, fields_of(value));
  }
}

}  // namespace

void save_state(const Path& path, const MatchState& state) {
  ByteWriter writer;
  put(writer, state);
  replace_file(path, naming_file(path, [&] { return seal(kMatchStateFormat, writer.bytes()); }));
}

MatchState load_state(const Path& path) {
  const Unsealed file = read_sealed(kMatchStateFormat, path);
  return naming_file(path, [&] {
    ByteReader reader(file.contents);
    MatchState state;
    get(reader, state);
    reader.expect_end();
    return state;
  });
}

}  // namespace damier::arena
