#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/network_file.hpp"
#include "engine/network/packed_network.hpp"
#include "engine/storage/output.hpp"
#include "protocol/python/gil.hpp"
#include "training/games/samples.hpp"

// nanobind's own caster names a bare os.PathLike in the stub, which a strict check of types refuses.
template <>
struct nanobind::detail::type_caster<damier::Path> {
  NB_TYPE_CASTER(damier::Path, const_name("str | os.PathLike[str]"))

  bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    PyObject* converted = nullptr;
    if (PyUnicode_FSConverter(source.ptr(), &converted) == 0) {
      PyErr_Clear();
      return false;
    }
    value = damier::path_from(steal<bytes>(converted).c_str());
    return true;
  }
};

// The native part of the package, damier._core. Names that begin with a capital are for users. Most functions are
// reached through the package's Python files, which check and name their arrays.
namespace damier::python {

namespace nb = nanobind;
using namespace nb::literals;

void bind_board(nb::module_& module);
void bind_network(nb::module_& module);
void bind_engine(nb::module_& module);
void bind_tables(nb::module_& module);
void bind_pdn(nb::module_& module);
void bind_positions(nb::module_& module);
void bind_games(nb::module_& module);
void bind_batch(nb::module_& module);

// Throws an Error that names the argument, unless it is in the range.
template <typename Integer = int>
[[nodiscard]] Integer in_range(std::string_view name, std::int64_t value, std::int64_t min, std::int64_t max) {
  if (value < min || value > max) throw Error("{} must be from {} to {}, not {}", name, min, max, value);
  return static_cast<Integer>(value);
}
// One for each core by default, and never more.
[[nodiscard]] int thread_count(std::optional<std::int64_t> threads);
// The limits of a search, as far as they are given.
[[nodiscard]] Limits limits_of(std::optional<std::int64_t> depth, std::optional<std::int64_t> nodes);

// Bytes that are not UTF-8 become lone surrogates, as in Python's names of files, and come back as they were.
[[nodiscard]] nb::str to_str(std::string_view bytes);
[[nodiscard]] std::string from_str(nb::handle text);
void warn(std::span<const std::string> messages);

// A file that the user names, under the rule of all of Damier's outputs.
[[nodiscard]] ReplacedOutput open_output(const Path& path, bool overwrite);

// Throws an Error that says why, unless the move is legal.
void require_legal(const Position& position, Move move);

// A network never changes, so Python's objects and our threads share it.
class SharedNetwork {
 public:
  explicit SharedNetwork(NetworkFile file) : parts_(std::make_shared<const Parts>(std::move(file))) {}
  // The built-in one for none. It is opened once.
  [[nodiscard]] static SharedNetwork or_built_in(const std::optional<SharedNetwork>& network);

  [[nodiscard]] const NetworkFile& file() const { return parts_->file; }
  [[nodiscard]] const PackedNetwork& packed() const { return parts_->packed; }

 private:
  struct Parts {
    explicit Parts(NetworkFile its_file) : file(std::move(its_file)), packed(file.network) {}
    NetworkFile file;
    PackedNetwork packed;
  };
  std::shared_ptr<const Parts> parts_;
};

// Shared by all games and labels, so that a short call finds its pages expanded.
[[nodiscard]] const EndgameTables& built_in_tables();

// A search that remembers nothing, so that its answer depends neither on the threads nor on what was asked before.
// The limits have a depth or nodes.
[[nodiscard]] SearchResult fresh_search(const SharedNetwork& network, const EndgameTables* tables, const Game& game,
                                        const Limits& limits, int lines, const Observer& observer);

template <typename Item>
using Array = nb::ndarray<nb::numpy, Item>;

// The array takes over the items' memory.
template <typename Item, typename Vector>
[[nodiscard]] Array<Item> to_array(Vector items, std::initializer_list<std::size_t> shape) {
  auto* const kept = new Vector(std::move(items));
  const nb::capsule owner(kept, [](void* vector) noexcept { delete static_cast<Vector*>(vector); });
  return {kept->data(), shape, owner};
}
template <typename Item, typename Vector>
[[nodiscard]] Array<Item> to_array(Vector items) {
  const std::size_t size = items.size();
  return to_array<Item>(std::move(items), {size});
}

// Training samples as the arrays of damier.Samples.
class SampleColumns {
 public:
  using Arrays = std::tuple<Array<std::uint32_t>, Array<std::int16_t>, Array<float>, Array<std::int8_t>>;

  void add(std::span<const TrainingSample> samples);
  [[nodiscard]] Arrays arrays() &&;

 private:
  std::vector<std::uint32_t> positions_;
  std::vector<std::int16_t> scores_;
  std::vector<float> td_targets_;
  std::vector<std::int8_t> results_;
};

}  // namespace damier::python
