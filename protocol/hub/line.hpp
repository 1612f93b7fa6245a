#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The lines of the Hub protocol, which look alike in both directions: `level time=59.5 inc=0.5`, `go think`.
namespace damier::hub {

struct Field {
  std::string key;
  std::optional<std::string> value;  // Empty for a bare flag.

  bool operator==(const Field&) const = default;
};

struct Line {
  std::string command;
  std::vector<Field> fields;

  [[nodiscard]] bool has(std::string_view key) const;
  // The last value given for the key.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
  // Throws an Error if there is none.
  [[nodiscard]] std::string_view require(std::string_view key) const;
};

// Throws an Error for a quote that is not closed. A blank line has an empty command.
[[nodiscard]] Line parse_line(std::string_view text);

// Without a line end. Hub has no escapes, so a double quote in a value becomes a single one, and a line end a space.
[[nodiscard]] std::string line_text(const Line& line);

}  // namespace damier::hub
