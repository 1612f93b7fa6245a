#include "training/networks/npy.hpp"

namespace damier {
namespace {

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

}  // namespace

NpyField npy_field(std::string name, std::vector<int> shape, std::span<const float> values) {
  ByteWriter writer;
  writer.write_all(values);
  return {std::move(name), "<f4", std::move(shape), writer.bytes()};
}

NpyField npy_field(std::string name, std::uint64_t value) {
  ByteWriter writer;
  writer.write(value);
  return {std::move(name), "<u8", {}, writer.bytes()};
}

std::string encode_npy(const NpyRecord& record) { return npy_bytes({&record, 1}, {}); }

std::string encode_npy(const std::vector<NpyRecord>& records) {
  return npy_bytes(records, {static_cast<int>(records.size())});
}

}  // namespace damier
