#include "training/networks/network_commands.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/support/error.hpp"
#include "training/evolution/strong/float_network.hpp"

namespace damier {

std::string to_text(const PaperNetwork& network) {
  return fmt::format("{}\n{}\n", network.king_value, join(network.weights, "\n"));
}

PaperNetwork parse_paper_network(std::string_view text) {
  constexpr double kLimit = PaperNetwork::kMaxWeight;
  std::vector<float> numbers;
  int line_number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++line_number;
    for (const std::string_view word : split_words(line)) {
      const auto number = to_real(word);
      if (!number || static_cast<float>(std::min(std::abs(*number), 2 * kLimit)) > kLimit)
        throw Error("line {}: {} is not a number between -1e12 and 1e12", line_number, in_quotes(word));
      numbers.push_back(static_cast<float>(*number));
    }
  }
  if (numbers.size() != 1 + PaperNetwork::kWeightCount) {
    throw Error("it has {} numbers, where a paper network has {}: the king's value and {} weights", numbers.size(),
                1 + PaperNetwork::kWeightCount, PaperNetwork::kWeightCount);
  }
  return {numbers.front(), {numbers.begin() + 1, numbers.end()}};
}

namespace {

struct NpyField {
  std::string name, type;  // The type as NumPy spells it: "<f4".
  std::vector<int> shape;
  std::string bytes;  // The last index runs fastest.
};
using NpyRecord = std::vector<NpyField>;

NpyField npy_field(std::string name, std::vector<int> shape, std::span<const float> values) {
  ByteWriter writer;
  writer.write_all(values);
  return {std::move(name), "<f4", std::move(shape), writer.bytes()};
}

std::string python_tuple(const std::vector<int>& numbers) {
  return fmt::format("({}{}", join(numbers, ", "), numbers.size() == 1 ? ",)" : ")");
}

std::string npy_bytes(std::span<const NpyRecord> records, const std::vector<int>& shape) {
  std::vector<std::string> fields;
  for (const NpyField& field : records.front())
    fields.push_back(fmt::format("('{}', '{}', {})", field.name, field.type, python_tuple(field.shape)));
  std::string header =
      fmt::format("{{'descr': [{}], 'fortran_order': False, 'shape': {}}}", join(fields, ", "), python_tuple(shape));
  constexpr std::size_t kBeforeHeader = 10, kAlignment = 64;
  header.append(kAlignment - 1 - (kBeforeHeader + header.size()) % kAlignment, ' ') += '\n';

  ByteWriter writer;
  writer.write_all<char>(kNpyMagic);
  for (const std::uint8_t version : {std::uint8_t{1}, std::uint8_t{0}}) writer.write(version);
  writer.write(static_cast<std::uint16_t>(header.size()));
  writer.write_all<char>(header);
  for (const NpyRecord& record : records)
    for (const NpyField& field : record) writer.write_all<char>(field.bytes);
  return writer.bytes();
}

NpyRecord layers_of(const PaperNetwork& network) {
  NpyRecord record{npy_field("king_value", {}, {&network.king_value, 1})};
  auto next = network.weights.begin();
  // sees(node, input) says which weights the network has.
  const auto add_layer = [&](std::string_view name, int nodes, int inputs, auto sees) {
    std::vector<float> weights, biases;
    for (int node = 0; node < nodes; ++node) {
      biases.push_back(*next++);
      for (int input = 0; input < inputs; ++input) weights.push_back(sees(node, input) ? *next++ : 0);
    }
    record.push_back(npy_field(fmt::format("{}_weights", name), {nodes, inputs}, weights));
    record.push_back(npy_field(fmt::format("{}_biases", name), {nodes}, biases));
  };
  const auto all = [](int /*node*/, int /*input*/) { return true; };
  add_layer("first", PaperNetwork::kFirstNodes, kSquareCount,
            [](int node, int square) { return kSubBoards[node].squares.has(square_at(square)); });
  add_layer("second", PaperNetwork::kSecondNodes, PaperNetwork::kFirstNodes, all);
  add_layer("third", PaperNetwork::kThirdNodes, PaperNetwork::kSecondNodes, all);
  add_layer("output", 1, PaperNetwork::kThirdNodes, all);
  return record;
}

void add_tuples(NpyRecord& record, const NTuples& tuples) {
  const auto count = static_cast<int>(tuples.shape.tuples().size());
  ByteWriter keys, weights;
  for (const std::vector<std::uint32_t>& of_input : tuples.shape.keys()) keys.write_all<std::uint32_t>(of_input);
  weights.write_all<std::int8_t>(tuples.weights);
  record.push_back({"tuple_keys", "<u4", {StrongNetwork::kInputs + 1, count}, keys.bytes()});
  record.push_back({"tuple_weights", "|i1", {static_cast<int>(tuples.weights.size())}, weights.bytes()});
}

NpyRecord layers_of(const StrongNetwork& network) {
  const Layout layout(network.shape);
  const std::vector<float> reals = dequantise(network).weights;
  const std::span<const float> weights(reals);
  const int biases = layout.first_size() - 2 * layout.nodes;
  NpyRecord record{npy_field("first_weights", {StrongNetwork::kInputs, 2, layout.nodes}, weights.first(biases)),
                   npy_field("first_biases", {2, layout.nodes}, weights.subspan(biases, 2 * layout.nodes))};
  // The parts of a phase follow each other in this order.
  int offset = 0;
  const auto add_part = [&](const std::string& name, std::vector<int> shape) {
    const int size = std::reduce(shape.begin(), shape.end(), 1, std::multiplies());
    std::vector<float> values;
    for (int phase = 0; phase < layout.phases; ++phase)
      std::ranges::copy(weights.subspan(layout.second_weights(phase) + offset, size), std::back_inserter(values));
    offset += size;
    shape.insert(shape.begin(), layout.phases);
    record.push_back(npy_field(name, shape, values));
  };
  add_part("second_weights", {Layout::kSecond, layout.nodes});
  add_part("second_biases", {Layout::kSecond});
  add_part("output_weights", {Layout::kSecond});
  for (const char* name : {"output_bias", "man_value", "king_value"}) add_part(name, {});
  if (!network.tuples.weights.empty()) add_tuples(record, network.tuples);
  return record;
}

NpyRecord arrays_of(const Network& network) {
  return std::visit([](const auto& either) { return layers_of(either); }, network);
}

}  // namespace

std::string to_npy(const Network& network) { return npy_bytes(std::array{arrays_of(network)}, {}); }

std::string to_npy(std::span<const Member> population) {
  std::vector<NpyRecord> records;
  for (const Member& member : population) {
    ByteWriter id;
    id.write(number(member.id));
    records.emplace_back(arrays_of(member.network)).push_back({"id", "<u8", {}, id.bytes()});
  }
  return npy_bytes(records, {static_cast<int>(records.size())});
}

}  // namespace damier
