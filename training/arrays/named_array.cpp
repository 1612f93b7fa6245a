#include "training/arrays/named_array.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

#include "engine/storage/bytes.hpp"

namespace damier {
namespace {

template <typename T>
std::vector<T> items_in(std::string_view bytes) {
  std::vector<T> items(bytes.size() / sizeof(T));
  ByteReader(bytes).read_all<T>(items);
  return items;
}

template <typename T>
std::vector<double> as_doubles(std::string_view bytes) {
  const std::vector<T> items = items_in<T>(bytes);
  return {items.begin(), items.end()};
}

struct NumberType {
  std::string_view name;
  std::vector<double> (*read)(std::string_view);
};
constexpr std::array<NumberType, 10> kNumberTypes{{{"<f4", as_doubles<float>},
                                                   {"<f8", as_doubles<double>},
                                                   {"|i1", as_doubles<std::int8_t>},
                                                   {"<i2", as_doubles<std::int16_t>},
                                                   {"<i4", as_doubles<std::int32_t>},
                                                   {"<i8", as_doubles<std::int64_t>},
                                                   {"|u1", as_doubles<std::uint8_t>},
                                                   {"<u2", as_doubles<std::uint16_t>},
                                                   {"<u4", as_doubles<std::uint32_t>},
                                                   {"<u8", as_doubles<std::uint64_t>}}};

}  // namespace

NamedArray NamedArray::of_texts(std::string name, std::vector<int> shape, const std::vector<std::string>& texts) {
  std::size_t width = 1;
  for (const std::string& text : texts) width = std::max(width, text.size());
  NamedArray array{std::move(name), fmt::format("|S{}", width), std::move(shape)};
  for (const std::string& text : texts) array.bytes.append(text).append(width - text.size(), '\0');
  return array;
}

std::size_t NamedArray::item_bytes() const {
  const auto size = type.size() > 2 ? to_integer(type.substr(2)) : std::nullopt;
  if (!size || *size < 1 || *size > INT32_MAX)
    throw Error("{} has the type {}, which is neither a number nor text", in_quotes(name), in_quotes(type));
  return static_cast<std::size_t>(*size) * (type[1] == 'U' ? sizeof(char32_t) : 1);
}

std::vector<double> NamedArray::numbers() const {
  const auto* const known = std::ranges::find(kNumberTypes, type, &NumberType::name);
  if (known == kNumberTypes.end())
    throw Error("{} has the type {}, and must be float32, float64 or an integer, in little-endian order",
                in_quotes(name), in_quotes(type));
  return known->read(bytes);
}

std::vector<std::string> NamedArray::texts() const {
  const bool is_unicode = type.starts_with("<U");
  if (!is_unicode && !type.starts_with("|S"))
    throw Error("{} has the type {}, and must be text", in_quotes(name), in_quotes(type));
  std::vector<std::string> all;
  for (ByteReader reader(bytes); reader.remaining() > 0;) {
    std::string& text = all.emplace_back(reader.take(item_bytes()));
    if (is_unicode) {
      const std::vector<char32_t> letters = items_in<char32_t>(text);
      text = boost::locale::conv::utf_to_utf<char>(letters.data(), letters.data() + letters.size());
    }
    text.erase(text.find_last_not_of('\0') + 1);
  }
  return all;
}

std::string shape_text(const std::vector<int>& shape) {
  return fmt::format("({}{}", join(shape, ", "), shape.size() == 1 ? ",)" : ")");
}

}  // namespace damier
