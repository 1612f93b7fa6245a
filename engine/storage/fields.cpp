#include "engine/storage/fields.hpp"

#include <algorithm>

namespace damier {

void Fields::text(const std::string& name, std::string& value, const std::string& value_name, const std::string& help) {
  const auto set = [&value](const std::string& word) { value = word; };
  option(name, value_name, help, set, value);
}

void Fields::path(const std::string& name, Path& value, const std::string& value_name, const std::string& help) {
  const auto set = [&value, name](const std::string& word) {
    if (word.empty()) throw Error("--{} needs a path", name);
    if (word.starts_with("--"))
      throw Error("--{} needs a path, and {} looks like a flag; if it is a file, put ./ before it", name,
                  in_quotes(word));
    value = path_from(word);
  };
  add({name, value_name, help, set, value.string(), Kind::path});
}

const Fields::Field* Fields::find(std::string_view name) const {
  const auto field = std::ranges::find(fields_, name, &Field::name);
  return field != fields_.end() ? &*field : nullptr;
}

}  // namespace damier
