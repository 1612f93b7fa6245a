#pragma once

#include <concepts>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "engine/support/text.hpp"

namespace damier::studies {

// The mean of samples, and the half-width of its 95% interval by the normal approximation.
class Mean {
 public:
  void add(double sample);
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] double value() const { return mean_; }
  [[nodiscard]] double margin() const;

 private:
  int count_ = 0;
  double mean_ = 0;
  double squared_deviations_ = 0;
};

// One value of a report, both as people and as programs read it.
struct Figure {
  std::string text = "-";
  nlohmann::ordered_json json;

  Figure() = default;  // No value.
  Figure(std::string shown, nlohmann::ordered_json value) : text(std::move(shown)), json(std::move(value)) {}
  Figure(std::integral auto value) : text(std::to_string(value)), json(value) {}
  Figure(const std::convertible_to<std::string_view> auto& value) : text(value), json(text) {}
  Figure(const std::optional<int>& value) : Figure(value ? Figure(*value) : Figure()) {}
  // Shown to six significant digits. Adding zero turns -0 into 0.
  Figure(double value) : text(fmt::format("{:g}", value + 0.0)), json(value + 0.0) {}
  Figure(double value, int decimals);
  // "4.20 +- 0.05", or {"mean": ..., "margin": ...}.
  Figure(const Mean& mean, int decimals);

  template <typename Range>
  [[nodiscard]] static Figure list(const Range& items) {
    return Figure(items.empty() ? "none" : join(items, " "), nlohmann::ordered_json(items));
  }
  // A share from 0 to 1, shown as a percentage.
  [[nodiscard]] static Figure share(double share) { return Figure(percent(share), share); }
  // Lines of text, such as a board.
  [[nodiscard]] static Figure picture(const std::vector<std::string>& lines) {
    return Figure("\n    " + join(lines, "\n    "), nlohmann::ordered_json(lines));
  }
};

// What a study found. Each figure is entered once, so the text and the JSON cannot differ; its label in the text is
// its key, with spaces for underscores.
class Report {
 public:
  using Row = std::vector<Figure>;

  // Starts the section that takes the next figures and tables.
  void section(std::string key, std::string title) { sections_.push_back({std::move(key), std::move(title)}); }
  void add(std::string key, Figure figure) { table(std::move(key), {}, {Row{std::move(figure)}}); }
  void table(std::string key, std::vector<std::string> columns, std::vector<Row> rows = {});
  // Adds a row to the last table.
  void row(Row cells) { sections_.back().entries.back().rows.push_back(std::move(cells)); }

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;

 private:
  // A lone figure is a table of one cell and no columns.
  struct Entry {
    std::string key;
    std::vector<std::string> columns;
    std::vector<Row> rows;
  };
  struct Section {
    std::string key, title;
    std::vector<Entry> entries;
  };

  [[nodiscard]] static std::string table_text(const Entry& table);

  std::vector<Section> sections_;
};

}  // namespace damier::studies
