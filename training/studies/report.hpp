#pragma once

#include <concepts>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

namespace damier::studies {

// One value of a report, both as people and as programs read it.
class Figure {
 public:
  Figure();  // No value.
  Figure(bool value);
  Figure(std::int64_t value);
  Figure(double value);  // Shown to six significant digits.
  Figure(double value, int decimals);
  Figure(std::string_view value);
  Figure(const std::string& value) : Figure(std::string_view(value)) {}
  Figure(const char* value) : Figure(std::string_view(value)) {}
  template <std::integral Integer>
  Figure(Integer value) : Figure(static_cast<std::int64_t>(value)) {}
  template <typename Value>
  Figure(const std::optional<Value>& value) : Figure(value ? Figure(*value) : Figure()) {}

  template <typename Range>
  [[nodiscard]] static Figure list(const Range& items) {
    return list_of(std::vector<Figure>(items.begin(), items.end()));
  }
  // A share from 0 to 1, shown as a percentage. It has no value if `whole` is 0.
  [[nodiscard]] static Figure share(double part, double whole = 1);
  // Lines of text, such as a board.
  [[nodiscard]] static Figure picture(const std::vector<std::string>& lines);

 private:
  friend class Report;
  friend Figure figure_of(const class Mean& mean, int decimals);
  Figure(std::string text, nlohmann::ordered_json json);
  [[nodiscard]] static Figure list_of(const std::vector<Figure>& items);

  std::string text_;
  std::shared_ptr<const nlohmann::ordered_json> json_;
};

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

// "4.20 +- 0.05", or {"mean": ..., "margin": ...}.
[[nodiscard]] Figure figure_of(const Mean& mean, int decimals);

// What a study found. Each figure is entered once, so the text and the JSON cannot differ; its label in the text is
// its key, with spaces for underscores.
class Report {
 public:
  using Row = std::vector<Figure>;

  // Starts the section that takes the next figures and tables.
  void section(std::string key, std::string title);
  void add(std::string key, Figure figure);
  void table(std::string key, std::vector<std::string> columns, std::vector<Row> rows);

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
