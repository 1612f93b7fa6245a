#include "training/network_files/npy.hpp"

#include <algorithm>

#include "engine/storage/bytes.hpp"

namespace damier {
namespace {

// The header is a Python literal, whose keys NumPy writes in the order of the alphabet.
class NpyHeader {
 public:
  explicit NpyHeader(std::string_view text) : rest_(text) {
    expect("{'descr':");
    if (!accept("[")) throw Error("it is a plain array, and a network is a structured one with named fields");
    while (accept("(")) {
      NamedArray& field = fields.emplace_back();
      field.name = read_text();
      expect(",");
      field.type = read_text();
      if (accept(",")) field.shape = read_shape();
      expect(")");
      accept(",");
    }
    expect("], 'fortran_order': False, 'shape':");
    shape = read_shape();
  }

  Arrays fields;
  std::vector<int> shape;

 private:
  bool accept(std::string_view text) {
    rest_ = trim(rest_);
    const bool is_next = rest_.starts_with(text);
    if (is_next) rest_.remove_prefix(text.size());
    return is_next;
  }
  void expect(std::string_view text) {
    if (!accept(text)) throw Error("its header has {} in the place of {}", in_quotes(rest_), text);
  }
  std::string_view read_up_to(std::string_view end) {
    const std::string_view text = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(text.size());
    expect(end);
    return text;
  }
  std::string_view read_text() {
    expect("'");
    return read_up_to("'");
  }
  std::vector<int> read_shape() {
    expect("(");
    std::vector<int> sizes;
    for (const std::string_view size : split(read_up_to(")"), ','))
      if (!trim(size).empty()) sizes.push_back(static_cast<int>(parse_integer("a size", trim(size), 0, INT32_MAX)));
    return sizes;
  }

  std::string_view rest_;
};

// In floating point, which no header can make overflow.
double bytes_in(const std::vector<int>& shape, double item_bytes) {
  for (const int size : shape) item_bytes *= size;
  return item_bytes;
}
double bytes_in(const NamedArray& field) { return bytes_in(field.shape, static_cast<double>(field.item_bytes())); }

}  // namespace

std::string to_npy(std::span<const Arrays> records, const std::vector<int>& shape) {
  std::vector<std::string> fields;
  for (const NamedArray& field : records.front())
    fields.push_back(fmt::format("('{}', '{}', {})", field.name, field.type, shape_text(field.shape)));
  std::string header =
      fmt::format("{{'descr': [{}], 'fortran_order': False, 'shape': {}}}", join(fields, ", "), shape_text(shape));
  constexpr std::size_t kBeforeHeader = 10, kAlignment = 64;
  header.append(kAlignment - 1 - (kBeforeHeader + header.size()) % kAlignment, ' ') += '\n';

  ByteWriter writer;
  writer.write_all<char>(kNpyMagic);
  for (const std::uint8_t version : {std::uint8_t{1}, std::uint8_t{0}}) writer.write(version);
  writer.write(static_cast<std::uint16_t>(header.size()));
  writer.write_all<char>(header);
  for (const Arrays& record : records)
    for (const NamedArray& field : record) writer.write_all<char>(field.bytes);
  return writer.bytes();
}

Arrays record_in_npy(std::string_view bytes, std::optional<std::size_t> chosen) {
  if (!bytes.starts_with(kNpyMagic)) throw Error("not a .npy file");
  ByteReader reader(bytes.substr(kNpyMagic.size()));
  const int version = reader.read<std::array<std::uint8_t, 2>>().front();
  if (version < 1 || version > 3) throw Error("version {} of the .npy format is unknown to this program", version);
  NpyHeader header(version == 1 ? reader.take(reader.read<std::uint16_t>()) : reader.read_text());
  Arrays record = std::move(header.fields);

  double record_bytes = 0;
  for (const NamedArray& field : record) record_bytes += bytes_in(field);
  const double all_bytes = bytes_in(header.shape, record_bytes);
  if (all_bytes != static_cast<double>(reader.remaining()))
    throw Error("damaged: its header promises {:.0f} bytes, and {} follow", all_bytes, reader.remaining());
  if (all_bytes == 0) throw Error("it holds no record");
  const auto count = static_cast<std::size_t>(all_bytes / record_bytes);
  if (chosen ? *chosen >= count : count > 1)
    throw Error("it has {} networks; choose one with --record, from 0 to {}", count, count - 1);

  reader.take(chosen.value_or(0) * static_cast<std::size_t>(record_bytes));
  for (NamedArray& field : record) field.bytes = reader.take(static_cast<std::size_t>(bytes_in(field)));
  std::erase_if(record, [](const NamedArray& field) { return field.name.empty(); });  // NumPy's padding.
  return record;
}

}  // namespace damier
