#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/storage/files.hpp"

namespace damier {

// The members of a plain struct by name, as text. A file stores settings through this table, and a command line offers
// each field as a flag. The table refers to the variables, so it must not outlive them.
class Fields {
 public:
  // Takes the text of a value, and throws an Error if it is bad.
  using Setter = std::function<void(const std::string&)>;
  // The type of a value, as far as it decides how the value is written. A flag has none on a command line.
  enum class Kind : std::uint8_t { text, integer, real, path, flag };
  struct Field {
    std::string name, value_name, help;
    Setter set;
    std::string value;  // As it was when the field was added; empty for none.
    Kind kind = Kind::text;
  };

  void add(Field field) { fields_.push_back(std::move(field)); }
  // For a value with a syntax of its own.
  void option(std::string name, std::string value_name, std::string help, Setter set, std::string value = "") {
    add({std::move(name), std::move(value_name), std::move(help), std::move(set), std::move(value)});
  }
  // The variable of these two is a number or a duration, and may be optional.
  template <typename Variable>
  void integer(const std::string& name, Variable& value, std::int64_t min, std::int64_t max, const std::string& help) {
    const auto set = [=, &value](const std::string& text) {
      assign(value, parse_integer("--" + name, text, min, max));
    };
    add({name, "N", help, set, text_of(value), Kind::integer});
  }
  template <typename Variable>
  void real(const std::string& name, Variable& value, double min, double max, const std::string& help) {
    const auto set = [=, &value](const std::string& text) { assign(value, parse_real("--" + name, text, min, max)); };
    add({name, "X", help, set, text_of(value), Kind::real});
  }
  void text(const std::string& name, std::string& value, const std::string& value_name, const std::string& help) {
    const auto set = [&value](const std::string& word) { value = word; };
    option(name, value_name, help, set, value);
  }
  void path(const std::string& name, Path& value, const std::string& value_name, const std::string& help) {
    const auto set = [&value, name](const std::string& word) {
      if (word.empty()) throw Error("--{} needs a path", name);
      if (word.starts_with("--"))
        throw Error("--{} needs a path, and {} looks like a flag; if it is a file, put ./ before it", name,
                    in_quotes(word));
      value = path_from(word);
    };
    add({name, value_name, help, set, value.string(), Kind::path});
  }
  // `names` are the enumerators', in their order.
  template <typename Enum>
  void choice(const std::string& name, Enum& value, const std::vector<std::string_view>& names,
              const std::string& help) {
    const auto set = [&value, name, names](const std::string& word) {
      value = static_cast<Enum>(parse_choice("--" + name, word, names));
    };
    option(name, join(names, "|"), help, set, std::string(names[static_cast<std::size_t>(value)]));
  }

  [[nodiscard]] const std::vector<Field>& all() const { return fields_; }
  // The field of that name, or null.
  [[nodiscard]] const Field* find(std::string_view name) const {
    const auto field = std::ranges::find(fields_, name, &Field::name);
    return field != fields_.end() ? &*field : nullptr;
  }

 private:
  template <typename Variable>
  static void assign(Variable& variable, auto number) {
    if constexpr (requires { variable.has_value(); })
      assign(variable.emplace(), number);
    else
      variable = static_cast<Variable>(number);
  }
  static std::string text_of(const auto& variable) {
    if constexpr (requires { variable.has_value(); })
      return variable ? text_of(*variable) : "";
    else if constexpr (requires { variable.count(); })
      return text_of(variable.count());
    else
      return fmt::format("{}", variable);
  }

  std::vector<Field> fields_;
};

}  // namespace damier
