#include "training/studies/matrix/payoff_table.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/support/error.hpp"
#include "training/studies/matrix/sheet.hpp"

namespace damier::studies::matrix {
namespace {

void replace_all(std::string& text, std::string_view old_part, std::string_view new_part) {
  for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos; at += new_part.size())
    text.replace(at, old_part.size(), new_part);
}

// "1,234.5" or "1.234,5", by the mark. Groups must be of three digits, or the text is no number.
std::optional<double> decimal_in(std::string_view text, DecimalMark mark) {
  const char point = mark == DecimalMark::comma ? ',' : '.';
  const char grouper = mark == DecimalMark::comma ? '.' : ',';
  const std::size_t whole_end = std::min(text.find(point), text.size());
  std::string whole(text.substr(0, whole_end));
  std::ranges::replace(whole, ' ', grouper);
  const std::vector<std::string_view> groups = split(whole, grouper);
  if (groups.size() > 1) {
    const std::int64_t lead = to_integer(groups.front()).value_or(0);
    if (lead == 0 || lead < -999 || lead > 999) return std::nullopt;
    for (const std::string_view group : std::span(groups).subspan(1))
      if (group.size() != 3 || group.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  }
  return to_real(fmt::format("{}{}", join(groups, ""),
                             whole_end < text.size() ? fmt::format(".{}", text.substr(whole_end + 1)) : ""));
}

// Also reads what a cell's format makes of a number: a typographic minus, (3) for -3, 50%, 1/3, a currency sign.
std::optional<double> number_in(std::string cell, DecimalMark mark) {
  for (const std::string_view minus : {"\u2212", "\u2013"}) replace_all(cell, minus, "-");
  for (const std::string_view space : {"\u00a0", "\u202f"}) replace_all(cell, space, " ");
  for (const std::string_view currency : {"$", "\u20ac", "\u00a3"}) replace_all(cell, currency, "");
  std::string_view text = trim(cell);
  double factor = 1;
  if (text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, text.size() - 2);
    factor = -1;
  }
  std::optional<double> divisor = 1;
  if (text.ends_with('%')) {
    text.remove_suffix(1);
    divisor = 100;
  } else if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    divisor = decimal_in(trim(text.substr(slash + 1)), mark);
    text = text.substr(0, slash);
  }
  const std::optional<double> value = decimal_in(trim(text), mark);
  return value && divisor && *divisor != 0 ? std::optional(factor * *value / *divisor) : std::nullopt;
}

bool is_number(const std::string& cell) {
  return number_in(cell, DecimalMark::point) || number_in(cell, DecimalMark::comma);
}

// The part of a sheet that holds the table: no title, and no empty column.
class Grid {
 public:
  explicit Grid(const Sheet& sheet) : rows_(sheet.rows) {
    const auto is_title = [](const SheetRow& row) {
      const auto filled = [](const std::string& cell) { return !cell.empty(); };
      return std::ranges::count_if(row.cells, filled) == 1 && std::ranges::none_of(row.cells, is_number);
    };
    while (!rows_.empty() && is_title(rows_.front())) rows_ = rows_.subspan(1);
    if (rows_.empty()) throw Error("there is no matrix: expected rows of numbers, such as 1,-1");
    for (std::size_t column = 0; column < rows_.front().cells.size(); ++column)
      if (std::ranges::any_of(rows_, [&](const SheetRow& row) { return !row.cells[column].empty(); }))
        columns_.push_back(column);
  }

  [[nodiscard]] std::size_t height() const { return rows_.size(); }
  [[nodiscard]] std::size_t width() const { return columns_.size(); }
  [[nodiscard]] const std::string& at(std::size_t row, std::size_t column) const {
    return rows_[row].cells[columns_[column]];
  }
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const {
    return fmt::format("line {}, column {}: ", rows_[row].line, columns_[column] + 1);
  }

 private:
  std::span<const SheetRow> rows_;
  std::vector<std::size_t> columns_;
};

// Names are words, or the numbers from 1 along both sides of a corner that is no number.
Labels labels_of(const Grid& grid) {
  if (is_number(grid.at(0, 0))) return Labels::none;
  bool words_above = grid.width() > 1, words_beside = true, counted = grid.width() > 1 && grid.height() > 1;
  for (std::size_t column = 1; column < grid.width(); ++column) {
    words_above = words_above && !is_number(grid.at(0, column));
    counted = counted && grid.at(0, column) == fmt::format("{}", column);
  }
  for (std::size_t row = 1; row < grid.height(); ++row) {
    words_beside = words_beside && !is_number(grid.at(row, 0));
    counted = counted && grid.at(row, 0) == fmt::format("{}", row);
  }
  if (counted || (words_above && (words_beside || grid.at(0, 0).empty()))) return Labels::both;
  if (words_beside && grid.height() > 1 && grid.at(0, 0).empty()) return Labels::both;
  if (words_above) return Labels::columns;
  return words_beside ? Labels::rows : Labels::none;
}

// One mark holds for the whole file, so a cell that only one mark can read settles the others.
DecimalMark mark_of(const Grid& grid, std::size_t top, std::size_t left, char separator) {
  std::string doubt;
  for (std::size_t row = top; row < grid.height(); ++row) {
    for (std::size_t column = left; column < grid.width(); ++column) {
      const std::string& cell = grid.at(row, column);
      const auto with_point = number_in(cell, DecimalMark::point), with_comma = number_in(cell, DecimalMark::comma);
      if (with_point.has_value() != with_comma.has_value()) return with_point ? DecimalMark::point : DecimalMark::comma;
      const bool plain_point = separator != ';' && cell.find(',') == std::string::npos;
      if (with_point != with_comma && !plain_point && doubt.empty())
        doubt = fmt::format("{}{} may be {} or {}", grid.place(row, column), in_quotes(cell), *with_point, *with_comma);
    }
  }
  if (!doubt.empty()) throw Error("{}: give --decimal point or --decimal comma", doubt);
  return DecimalMark::point;
}

double payoff_at(const Grid& grid, std::size_t row, std::size_t column, DecimalMark mark) {
  const std::string& cell = grid.at(row, column);
  const std::string_view hint = row + column == 0 ? " (if this row and column hold names, give --labels both)" : "";
  if (cell.empty()) throw Error("{}a payoff is missing{}", grid.place(row, column), hint);
  const std::optional<double> payoff = number_in(cell, mark);
  if (!payoff && is_number(cell))
    throw Error("{}{} has another decimal mark than the rest of the file", grid.place(row, column), in_quotes(cell));
  if (!payoff) throw Error("{}{} is not a number{}", grid.place(row, column), in_quotes(cell), hint);
  if (std::abs(*payoff) > kGreatestPayoff)
    throw Error("{}{} is beyond the limit of {}", grid.place(row, column), in_quotes(cell), kGreatestPayoff);
  return *payoff;
}

// Sums in the margin would pass for one more choice, and change the game.
std::string name_at(const Grid& grid, std::size_t row, std::size_t column) {
  const std::string name = lower_case(grid.at(row, column));
  if (name == "total" || name == "sum")
    throw Error("{}{} is no choice of a player: remove the sums", grid.place(row, column),
                in_quotes(grid.at(row, column)));
  return grid.at(row, column);
}

}  // namespace

PayoffTable read_payoff_table(std::string_view text, Labels labels, DecimalMark mark) {
  constexpr std::size_t kMargin = 100;
  const Sheet sheet = read_sheet(text, kMaxChoices + kMargin, kMaxChoices + kMargin);
  const Grid grid(sheet);
  if (labels == Labels::detect) labels = labels_of(grid);
  const std::size_t top = labels == Labels::columns || labels == Labels::both ? 1 : 0;
  const std::size_t left = labels == Labels::rows || labels == Labels::both ? 1 : 0;
  if (grid.height() == top || grid.width() == left) throw Error("{}there are names but no payoffs", grid.place(0, 0));
  if (grid.height() - top > kMaxChoices || grid.width() - left > kMaxChoices)
    throw Error("the matrix is {} by {}; the limit is {}", grid.height() - top, grid.width() - left, kMaxChoices);
  if (mark == DecimalMark::detect) mark = mark_of(grid, top, left, sheet.separator);

  PayoffTable table;
  for (std::size_t column = left; column < grid.width(); ++column)
    table.column_names.push_back(top == 1 && !grid.at(0, column).empty() ? name_at(grid, 0, column)
                                                                         : fmt::format("{}", column - left + 1));
  for (std::size_t row = top; row < grid.height(); ++row) {
    table.row_names.push_back(left == 1 && !grid.at(row, 0).empty() ? name_at(grid, row, 0)
                                                                    : fmt::format("{}", row - top + 1));
    std::vector<double>& payoffs = table.payoffs.emplace_back();
    for (std::size_t column = left; column < grid.width(); ++column)
      payoffs.push_back(payoff_at(grid, row, column, mark));
  }
  return table;
}

}  // namespace damier::studies::matrix
