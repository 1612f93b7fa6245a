#include "protocol/python/bindings.hpp"
#include "training/arrays/network_arrays.hpp"

namespace damier::python {
namespace {

nb::object from_numpy(const char* name) { return nb::module_::import_("numpy").attr(name); }

NamedArray named_array(std::string name, nb::handle value) {
  const nb::object array = from_numpy("asarray")(value);
  const auto bytes = nb::cast<nb::bytes>(array.attr("tobytes")());
  return {std::move(name), nb::cast<std::string>(array.attr("dtype").attr("str")),
          nb::cast<std::vector<int>>(array.attr("shape")), std::string(bytes.c_str(), bytes.size())};
}

nb::object numpy_array(const NamedArray& array) {
  const nb::object flat = from_numpy("frombuffer")(nb::bytearray(array.bytes.data(), array.bytes.size()), array.type);
  return flat.attr("reshape")(array.shape);
}

nb::dict arrays_in(const SharedNetwork& network) {
  nb::dict arrays;
  for (const NamedArray& array : without_gil([&](ReleasedGil&) { return arrays_of(network.file()); }))
    arrays[array.name.c_str()] = numpy_array(array);
  return arrays;
}

SharedNetwork network_of_arrays(nb::handle source) {
  const nb::object names = nb::hasattr(source, "keys")
                               ? source.attr("keys")()
                               : nb::getattr(nb::getattr(source, "dtype", nb::none()), "names", nb::none());
  if (names.is_none()) throw nb::type_error("expected a mapping of names to arrays, or a record with named fields");
  Arrays arrays;
  for (const nb::handle name : names) arrays.push_back(named_array(from_str(name), source[name]));
  return without_gil([&](ReleasedGil&) { return SharedNetwork(network_from(arrays, "damier.Network.from_arrays")); });
}

SharedNetwork paper_network(nb::handle weights, double king_value) {
  const NamedArray array = named_array("weights", weights);
  if (const std::vector<int> shape{PaperNetwork::kWeightCount}; array.shape != shape)
    throw Error("'weights' has the shape {}, not {}", shape_text(array.shape), shape_text(shape));
  PaperNetwork network{.king_value = static_cast<float>(king_value)};
  std::ranges::transform(array.numbers(), network.weights.begin(),
                         [](double weight) { return static_cast<float>(weight); });
  check_numbers(network);
  return SharedNetwork({std::move(network), {{"command", "damier.Network.paper"}, {"version", DAMIER_VERSION}}});
}

Array<float> paper_weights(const SharedNetwork& network) {
  const auto* const paper = std::get_if<PaperNetwork>(&network.file().network);
  if (paper == nullptr) throw Error("only a paper network is one vector, and this is a strong one; use arrays()");
  return to_array<float>(paper->weights);
}

}  // namespace

SharedNetwork SharedNetwork::or_built_in(const std::optional<SharedNetwork>& network) {
  if (network) return *network;
  static const auto* const built_in = new SharedNetwork(default_network());  // A daemon thread may outlive statics.
  return *built_in;
}

void bind_network(nb::module_& module) {
  nb::class_<SharedNetwork>(module, "Network", "A network of any kind. It never changes, so threads may share it.")
      .def(
          "__init__",
          [](SharedNetwork* made, const std::optional<Path>& path) {
            new (made) SharedNetwork(without_gil([&](ReleasedGil&) {
              return path ? SharedNetwork(load_network(*path)) : SharedNetwork::or_built_in({});
            }));
          },
          "path"_a = nb::none(), "The network in a .net file, or else the built-in one.")
      .def_static("paper", paper_network, "weights"_a, "king_value"_a = 2.0,
                  nb::sig("def paper(weights: numpy.typing.ArrayLike, king_value: float = 2.0) -> Network"),
                  "The paper's network, from its 5,046 weights: node by node, each with its bias first.\n\n"
                  "With all of them zero it counts the pieces.")
      .def("paper_weights", paper_weights, "The weights of a paper network, as paper() takes them.")
      .def_static("from_arrays", network_of_arrays, "arrays"_a,
                  nb::sig("def from_arrays(arrays: collections.abc.Mapping[str, numpy.typing.ArrayLike] | "
                          "numpy.typing.NDArray[numpy.void] | numpy.void) -> Network"),
                  "The way back from arrays(), or from a record that `damier-train export --npy` wrote.\n\n"
                  "Only the layers are needed, and a strong network's numbers are rounded to its integers. An Error\n"
                  "names an array that is missing, unknown, of another shape or out of range.")
      .def("arrays", arrays_in, nb::sig("def arrays(self) -> dict[str, numpy.typing.NDArray[typing.Any]]"),
           "Copies of all that the network holds, by name. Those of type float32 are the layers.")
      .def(
          "save",
          [](const SharedNetwork& network, const Path& path, bool overwrite) {
            without_gil([&](ReleasedGil&) { open_output(path, overwrite).replace(encode_network(network.file())); });
          },
          "path"_a, nb::kw_only(), "overwrite"_a = false, "Writes a .net file. One that exists needs `overwrite`.")
      .def_prop_ro(
          "architecture", [](const SharedNetwork& network) { return architecture_of(network.file().network); },
          "Its kind and shape, such as 'paper 91-40-10-1'.")
      .def(
          "__eq__",
          [](const SharedNetwork& network, const SharedNetwork& other) {
            return network.file().network == other.file().network;
          },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"), "Whether the weights are the same.")
      .def("__getstate__",
           [](const SharedNetwork& network) {
             const std::string bytes = encode_network(network.file());
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("__setstate__",
           [](SharedNetwork& made, const nb::bytes& state) {
             new (&made) SharedNetwork(decode_network({state.c_str(), state.size()}));
           })
      .def("__repr__",
           [](const SharedNetwork& network) {
             return fmt::format("<Network {}>", architecture_of(network.file().network));
           })
      .attr("__hash__") = nb::none();
}

}  // namespace damier::python
