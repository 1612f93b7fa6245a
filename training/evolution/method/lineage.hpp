#pragma once

#include <cstdint>

#include "engine/storage/bytes.hpp"

namespace damier {

// Players are numbered from 1 in the order of their birth.
enum class PlayerId : std::uint64_t { none };

[[nodiscard]] constexpr std::uint64_t number(PlayerId id) { return static_cast<std::uint64_t>(id); }

struct Lineage {
  PlayerId id = PlayerId::none;
  PlayerId parent = PlayerId::none;
  PlayerId mate = PlayerId::none;  // The second parent, after a crossover.
  int born = 0;                    // The generation; 0 for a founder.

  void write(ByteWriter& writer) const {
    for (const PlayerId player : {id, parent, mate}) writer.write(number(player));
    writer.write(born);
  }
  [[nodiscard]] static Lineage read(ByteReader& reader) {
    const auto next_id = [&] { return PlayerId{reader.read<std::uint64_t>()}; };
    return {next_id(), next_id(), next_id(), reader.read<int>()};
  }
};

// A preset's genes with their lineage, which makes a species of the evolution loop out of a way of breeding genes.
template <typename Breeding>
struct WithLineage {
  struct Genome {
    Lineage lineage;
    typename Breeding::Genes genes;

    void write(ByteWriter& writer) const {
      lineage.write(writer);
      genes.write(writer);
    }
    [[nodiscard]] static Genome read(ByteReader& reader) {
      return {Lineage::read(reader), Breeding::Genes::read(reader)};
    }
  };

  const Breeding& breeding;

  // A child has no id until the whole field is there.
  [[nodiscard]] Genome crossed(const Genome& parent, const Genome& mate, const auto& operators, auto& random) const {
    return {{.parent = parent.lineage.id, .mate = mate.lineage.id},
            breeding.crossed(parent.genes, mate.genes, operators, random)};
  }
  void mutate(Genome& child, const auto& operators, auto& random) const {
    if (child.lineage.id != PlayerId::none) child.lineage = {.parent = child.lineage.id};
    breeding.mutate(child.genes, operators, random);
  }
};

}  // namespace damier
