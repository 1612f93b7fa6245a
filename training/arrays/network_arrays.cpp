#include "training/arrays/network_arrays.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>

namespace damier {
namespace {

// Where the items of one array lie among a network's numbers, which are in the order of its file.
struct Part {
  static constexpr int kUnseen = -1;

  std::string name;
  std::vector<int> shape, places;

  void take(int count, int& next) {
    while (count-- > 0) places.push_back(next++);
  }
};

std::vector<Part> parts_of(const PaperNetwork& /*network*/) {
  std::vector<Part> parts{{"king_value", {}, {0}}};
  int next = 1;
  const auto add_layer = [&](std::string_view name, int nodes, int inputs) {
    Part weights{fmt::format("{}_weights", name), {nodes, inputs}}, biases{fmt::format("{}_biases", name), {nodes}};
    const bool sees_all = name != "first";
    for (int node = 0; node < nodes; ++node) {
      biases.take(1, next);
      for (int input = 0; input < inputs; ++input)
        weights.places.push_back(sees_all || kSubBoards[node].squares.has(square_at(input)) ? next++ : Part::kUnseen);
    }
    parts.insert(parts.end(), {weights, biases});
  };
  add_layer("first", PaperNetwork::kFirstNodes, kSquareCount);
  add_layer("second", PaperNetwork::kSecondNodes, PaperNetwork::kFirstNodes);
  add_layer("third", PaperNetwork::kThirdNodes, PaperNetwork::kSecondNodes);
  add_layer("output", 1, PaperNetwork::kThirdNodes);
  return parts;
}

std::vector<Part> parts_of(const StrongNetwork& network) {
  constexpr int kInputs = StrongNetwork::kInputs, kSecond = StrongNetwork::kSecondNodes;
  const int nodes = network.shape.nodes(), phases = network.shape.phases;
  std::vector<Part> parts{{"first_weights", {kInputs, 2, nodes}},
                          {"first_biases", {2, nodes}},
                          {"second_weights", {phases, kSecond, nodes}},
                          {"second_biases", {phases, kSecond}},
                          {"output_weights", {phases, kSecond}},
                          {"output_bias", {phases}},
                          {"man_value", {phases}},
                          {"king_value", {phases}}};
  int next = 0;
  parts[0].take(kInputs * 2 * nodes, next);
  parts[1].take(2 * nodes, next);
  for (int phase = 0; phase < phases; ++phase)
    for (Part& part : std::span(parts).subspan(2))
      part.take(std::reduce(part.shape.begin() + 1, part.shape.end(), 1, std::multiplies()), next);
  return parts;
}

// One of a network's numbers, with the range that it may have.
struct Bounded {
  double value, low, high;
};

// As for a strong network: calls visit(number, unit, limit) for each.
template <typename Paper, typename Visit>
requires std::same_as<std::remove_const_t<Paper>, PaperNetwork>
void for_each_number(Paper& network, Visit visit) {
  visit(network.king_value, 1, PaperNetwork::kMaxWeight);
  for (auto& weight : network.weights) visit(weight, 1, PaperNetwork::kMaxWeight);
}

std::vector<Bounded> numbers_of(const auto& network) {
  std::vector<Bounded> numbers;
  for_each_number(network, [&](auto number, double unit, double limit) {
    numbers.push_back({number / unit, sizeof number == 1 ? INT8_MIN / unit : 0 - limit, limit});
  });
  return numbers;
}

template <typename Kind>
Arrays layers_of(const Kind& network) {
  const std::vector<Bounded> numbers = numbers_of(network);
  Arrays arrays;
  for (const Part& part : parts_of(network)) {
    std::vector<float> items;
    items.reserve(part.places.size());
    for (const int place : part.places)
      items.push_back(place == Part::kUnseen ? 0 : static_cast<float>(numbers[place].value));
    arrays.push_back(NamedArray::of<float>(part.name, "<f4", part.shape, items));
  }
  return arrays;
}

NamedArray keys_of(const TupleShape& shape) {
  std::vector<std::uint32_t> keys;
  for (const std::vector<std::uint32_t>& of_input : shape.keys())
    keys.insert(keys.end(), of_input.begin(), of_input.end());
  return NamedArray::of<std::uint32_t>("tuple_keys", "<u4",
                                       {StrongNetwork::kInputs + 1, static_cast<int>(shape.tuples().size())}, keys);
}

// The last bytes of a file are its checksum.
std::uint32_t checksum_of(const NetworkFile& file) {
  const std::string bytes = encode_network(file);
  return ByteReader(std::string_view(bytes).substr(bytes.size() - sizeof(std::uint32_t))).read<std::uint32_t>();
}

// Hands out arrays by name, and so learns which were of no use.
class ArraySource {
 public:
  explicit ArraySource(const Arrays& arrays) : arrays_(arrays) {}

  [[nodiscard]] bool has(std::string_view name) const {
    return std::ranges::count(arrays_, name, &NamedArray::name) > 0;
  }

  [[nodiscard]] const NamedArray& any_shape(std::string_view name) {
    if (!has(name)) throw Error("the array {} is missing", in_quotes(name));
    used_.emplace(name);
    return *std::ranges::find(arrays_, name, &NamedArray::name);
  }
  [[nodiscard]] const NamedArray& shaped(std::string_view name, const std::vector<int>& shape) {
    const NamedArray& array = any_shape(name);
    if (array.shape != shape)
      throw Error("{} has the shape {}, not {}", in_quotes(name), shape_text(array.shape), shape_text(shape));
    return array;
  }
  // The size of an array's first or last axis, which the shapes of others follow.
  [[nodiscard]] int size_of(std::string_view name, bool is_last_axis, std::string_view meaning, int max) {
    const std::vector<int>& shape = any_shape(name).shape;
    const int size = shape.empty() ? 0 : is_last_axis ? shape.back() : shape.front();
    if (size < 1 || size > max)
      throw Error("{} has the shape {}, and needs an axis of 1 to {} {}", in_quotes(name), shape_text(shape), max,
                  meaning);
    return size;
  }

  void expect_all_used() const {
    for (const NamedArray& array : arrays_)
      if (array.name != "id" && !used_.contains(array.name))
        throw Error("a network of this kind has no array {}", in_quotes(array.name));
  }

 private:
  const Arrays& arrays_;
  std::set<std::string> used_;
};

void require_in_range(const NamedArray& array, std::size_t item, const Bounded& number) {
  if (number.value >= number.low && number.value <= number.high) return;
  std::vector<std::size_t> index;
  for (auto size = array.shape.rbegin(); size != array.shape.rend(); item /= *size++)
    index.insert(index.begin(), item % *size);
  throw Error("{}{} is {:g}, and must be {}", array.name, index.empty() ? "" : fmt::format("[{}]", join(index, ", ")),
              number.value,
              number.low == number.high ? "0, as that node does not see that square"
                                        : fmt::format("from {:g} to {:g}", number.low, number.high));
}

std::vector<double> numbers_within(const NamedArray& array, double low, double high) {
  std::vector<double> items = array.numbers();
  for (std::size_t item = 0; item < items.size(); ++item) require_in_range(array, item, {items[item], low, high});
  return items;
}

template <typename Kind>
Kind with_layers(Kind network, ArraySource& source) {
  std::vector<Bounded> numbers = numbers_of(network);
  for (const Part& part : parts_of(network)) {
    const NamedArray& array = source.shaped(part.name, part.shape);
    const std::vector<double> items = array.numbers();
    for (std::size_t item = 0; item < items.size(); ++item) {
      Bounded unseen{};
      Bounded& number = part.places[item] == Part::kUnseen ? unseen : numbers[part.places[item]];
      number.value = items[item];
      require_in_range(array, item, number);
    }
  }
  auto next = numbers.begin();
  for_each_number(network, [&]<typename Stored>(Stored& number, int unit, double /*limit*/) {
    const double units = next++->value * unit;
    number = static_cast<Stored>(std::is_integral_v<Stored> ? std::round(units) : units);
  });
  return network;
}

NTuples tuples_from(ArraySource& source) {
  const std::string text = source.shaped("n_tuples", {}).texts().front();
  const std::size_t tables = TupleShape::parse(text, TupleShape::kMinIndexBits).tuples().size();
  const auto weights =
      static_cast<std::size_t>(source.size_of("tuple_weights", false, "weights", TupleShape::kMaxWeights));
  const int bits = std::clamp(std::countr_zero(std::bit_floor(std::max<std::size_t>(weights / tables, 1))),
                              TupleShape::kMinIndexBits, TupleShape::kMaxIndexBits);
  NTuples tuples{TupleShape::parse(text, bits)};
  if (source.has("tuple_keys") && source.any_shape("tuple_keys").numbers() != keys_of(tuples.shape).numbers())
    throw Error("'tuple_keys' are not those of the n-tuples {} with {} index bits", text, bits);
  const NamedArray& array = source.shaped("tuple_weights", {static_cast<int>(tuples.weights.size())});
  std::ranges::transform(numbers_within(array, INT8_MIN, INT8_MAX), tuples.weights.begin(),
                         [](double weight) { return static_cast<std::int8_t>(std::lround(weight)); });
  return tuples;
}

StrongNetwork strong_network_from(ArraySource& source) {
  StrongShape shape{.phases = source.size_of("second_weights", false, "phases", StrongShape::kMaxPhases)};
  shape.read_sub_boards(source.has("sub_boards") ? source.shaped("sub_boards", {}).texts().front()
                                                 : fmt::format("8:{}", source.size_of("first_weights", true, "nodes",
                                                                                      StrongShape::kMaxNodes)));
  StrongNetwork network = with_layers(StrongNetwork(shape), source);
  if (source.has("tuple_weights")) network.tuples = tuples_from(source);
  return network;
}

WdlModel chances_from(const NamedArray& array) {
  const std::vector<double> terms = numbers_within(array, -WdlModel::kMaxTerm, WdlModel::kMaxTerm);
  return {{terms[0], terms[1], terms[2]}, {terms[3], terms[4], terms[5]}};
}

std::vector<KeyValue> origin_from(ArraySource& source) {
  constexpr int kMaxFacts = 1000;
  const int count = source.size_of("origin", false, "facts", kMaxFacts);
  const std::vector<std::string> texts = source.shaped("origin", {count, 2}).texts();
  std::vector<KeyValue> facts(count);
  for (int fact = 0; fact < count; ++fact) facts[fact] = {texts[2 * fact], texts[2 * fact + 1]};
  return facts;
}

}  // namespace

Arrays arrays_of(const Network& network) {
  Arrays arrays = std::visit([](const auto& kind) { return layers_of(kind); }, network);
  const auto* const strong = std::get_if<StrongNetwork>(&network);
  if (strong == nullptr) return arrays;
  if (const auto& [shape, weights] = strong->tuples; !weights.empty()) {
    arrays.push_back(keys_of(shape));
    arrays.push_back(NamedArray::of<std::int8_t>("tuple_weights", "|i1", {static_cast<int>(weights.size())}, weights));
    arrays.push_back(NamedArray::of_texts("n_tuples", {}, {shape.text()}));
  }
  arrays.push_back(NamedArray::of_texts("sub_boards", {}, {strong->shape.sub_board_text()}));
  return arrays;
}

Arrays arrays_of(const NetworkFile& file) {
  Arrays arrays = arrays_of(file.network);
  arrays.push_back(
      NamedArray::of<WdlModel::Terms>("chances", "<f8", {2, 3}, std::array{file.wdl.midpoint, file.wdl.width}));
  std::vector<std::string> facts;
  for (const auto& [name, value] : file.origin) facts.insert(facts.end(), {name, value});
  if (!facts.empty())
    arrays.push_back(NamedArray::of_texts("origin", {static_cast<int>(file.origin.size()), 2}, facts));
  arrays.push_back(NamedArray::of<std::uint32_t>("checksum", "<u4", {}, std::array{checksum_of(file)}));
  return arrays;
}

NetworkFile network_from(const Arrays& arrays, std::string_view command) {
  ArraySource source(arrays);
  NetworkFile file;
  if (source.has("third_weights") || source.has("third_biases"))
    file.network = with_layers(PaperNetwork(), source);
  else
    file.network = strong_network_from(source);
  if (source.has("chances")) file.wdl = chances_from(source.shaped("chances", {2, 3}));
  if (source.has("origin")) file.origin = origin_from(source);
  const bool is_unchanged =
      source.has("checksum") && source.shaped("checksum", {}).numbers().front() == checksum_of(file);
  source.expect_all_used();
  if (!is_unchanged) file.origin = {{"command", std::string(command)}, {"version", DAMIER_VERSION}};
  return file;
}

}  // namespace damier
