#include "training/studies/report.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/support/text.hpp"

namespace damier::studies {
namespace {

using Json = nlohmann::ordered_json;

std::string six_digits(double value) {
  std::array<char, 32> digits{};
  char* const first = digits.data();
  return {first, std::to_chars(first, first + digits.size(), value + 0.0, std::chars_format::general, 6).ptr};
}

// A small loss reads 0.00, not -0.00.
std::string decimals_of(double value, int decimals) {
  const std::string text = fmt::format("{:.{}f}", value, decimals);
  return text.find_first_not_of("-0.") == std::string::npos ? fmt::format("{:.{}f}", 0.0, decimals) : text;
}

// A user's names may have letters of several bytes.
std::size_t letters_in(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string label_of(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

}  // namespace

Figure::Figure(std::string text, Json json)
    : text_(std::move(text)), json_(std::make_shared<const Json>(std::move(json))) {}
Figure::Figure() : Figure("-", Json()) {}
Figure::Figure(bool value) : Figure(value ? "yes" : "no", Json(value)) {}
Figure::Figure(std::int64_t value) : Figure(fmt::format("{}", value), Json(value)) {}
Figure::Figure(double value) : Figure(six_digits(value), Json(value + 0.0)) {}
Figure::Figure(double value, int decimals) : Figure(decimals_of(value, decimals), Json(value)) {}
Figure::Figure(std::string_view value) : Figure(std::string(value), Json(value)) {}

Figure Figure::share(double part, double whole) {
  return whole == 0 ? Figure() : Figure(fmt::format("{:.1f}", 100 * part / whole) + '%', Json(part / whole));
}

Figure Figure::picture(const std::vector<std::string>& lines) {
  return {"\n    " + join(lines, "\n    "), Json(lines)};
}

Figure Figure::list_of(const std::vector<Figure>& items) {
  std::vector<std::string> texts;
  Json json = Json::array();
  for (const Figure& item : items) {
    texts.push_back(item.text_);
    json.push_back(*item.json_);
  }
  return {items.empty() ? "none" : join(texts, " "), std::move(json)};
}

// Welford's update, which does not lose a small spread around a large mean.
void Mean::add(double sample) {
  const double deviation = sample - mean_;
  mean_ += deviation / ++count_;
  squared_deviations_ += deviation * (sample - mean_);
}

double Mean::margin() const { return count_ < 2 ? 0 : 1.96 * std::sqrt(squared_deviations_ / (count_ - 1) / count_); }

Figure figure_of(const Mean& mean, int decimals) {
  if (mean.count() == 0) return {};
  const bool has_spread = mean.count() > 1;
  Json json;
  json["mean"] = mean.value();
  json["margin"] = has_spread ? Json(mean.margin()) : Json();
  return {decimals_of(mean.value(), decimals) +
              (has_spread ? " +- " + fmt::format("{:.{}f}", mean.margin(), decimals) : ""),
          std::move(json)};
}

void Report::section(std::string key, std::string title) { sections_.push_back({std::move(key), std::move(title)}); }

void Report::add(std::string key, Figure figure) { table(std::move(key), {}, {Row{std::move(figure)}}); }

void Report::table(std::string key, std::vector<std::string> columns, std::vector<Row> rows) {
  sections_.back().entries.push_back({std::move(key), std::move(columns), std::move(rows)});
}

std::string Report::table_text(const Entry& table) {
  std::vector<std::string> lines(table.rows.size() + 1);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    std::vector cells{label_of(table.columns[column])};
    for (const Row& row : table.rows) cells.push_back(row[column].text_);
    const std::size_t width = letters_in(std::ranges::max(cells, {}, letters_in));
    const bool words = !table.rows.empty() && table.rows.front()[column].json_->is_string();
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string padding(width - letters_in(cells[line]), ' ');
      lines[line] += "  " + (words ? cells[line] + padding : padding + cells[line]);
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

std::string Report::text() const {
  std::vector<std::string> paragraphs;
  for (const Section& section : sections_) {
    std::size_t width = 0;
    for (const Entry& entry : section.entries)
      if (entry.columns.empty()) width = std::max(width, entry.key.size() + 2);
    std::string text = section.title + '\n';
    for (const Entry& entry : section.entries) {
      if (!entry.columns.empty()) {
        text += (&entry == &section.entries.front() ? "" : "\n") + table_text(entry);
        continue;
      }
      const std::string& value = entry.rows[0][0].text_;
      text += fmt::format("  {:<{}}{}\n", label_of(entry.key), value.starts_with('\n') ? 0 : width, value);
    }
    paragraphs.push_back(text);
  }
  return join(paragraphs, "\n");
}

std::string Report::json() const {
  Json json = Json::object();
  for (const Section& section : sections_) {
    for (const Entry& entry : section.entries) {
      Json& value = json[section.key][entry.key] = entry.columns.empty() ? *entry.rows[0][0].json_ : Json::array();
      for (std::size_t row = 0; row < entry.rows.size(); ++row)
        for (std::size_t column = 0; column < entry.columns.size(); ++column)
          value[row][entry.columns[column]] = *entry.rows[row][column].json_;
    }
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace damier::studies
