#include "training/studies/matrix/matrix.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/tokenizer.hpp>
#include <cmath>
#include <optional>
#include <set>

#include "engine/support/error.hpp"

namespace damier::studies::matrix {
namespace {

// Boost.Tokenizer would drop a doubled quote, so a byte that UTF-8 never uses stands in for it.
constexpr char kDoubledQuote = '\xff';

// The cells of the row at the front of the text, which it takes from there. Empty cells at the end are left out.
std::vector<std::string> take_row(std::string_view& text, char separator, std::ptrdiff_t line) {
  std::vector<std::string> cells;
  for (bool ends_row = false; !ends_row && !text.empty();) {
    std::string cell;
    const auto read_cell = [&](const char* quote) {
      auto end = text.begin();
      boost::escaped_list_separator<char>("", {separator, '\n'}, quote)(end, text.end(), cell);
      return std::string_view(text.begin(), end);
    };
    // A quote in the middle of a cell, as in 5" nail, is only a letter.
    std::string_view raw = read_cell("");
    if (raw.find('"') != std::string_view::npos && raw.find('"') == raw.find_first_not_of(" \t\xff")) {
      raw = read_cell("\"");
      if (std::ranges::count(raw, '"') == 1) throw Error("line {}: a quote is never closed", line);
      if (std::ranges::count(raw, '"') > 2) raw = read_cell("");
    } else if (trim(cell).starts_with(kDoubledQuote)) {
      cell.erase(cell.find(kDoubledQuote), 1);  // The two quotes open and close the cell.
    }
    ends_row = raw.ends_with('\n');
    text.remove_prefix(raw.size());
    std::ranges::replace(cell, kDoubledQuote, '"');
    std::ranges::replace(cell, '\n', ' ');
    if (separator != ' ' || !trim(cell).empty()) cells.emplace_back(trim(cell));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

char separator_of(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty() || line.starts_with('#'); });
  // The comma comes last, since it may be a decimal mark beside any of the others.
  for (const std::ptrdiff_t threshold : {std::ssize(lines) / 2, std::ptrdiff_t{0}}) {
    for (const char separator : {'\t', ';', '|', ','}) {
      const auto has_it_outside_quotes = [&](std::string_view line) {
        std::string cell;
        auto end = line.begin();
        boost::escaped_list_separator<char> tokenizer("", {separator}, "\"");
        // There is a second cell, though perhaps an empty one.
        return tokenizer(end, line.end(), cell) && tokenizer(end, line.end(), cell);
      };
      if (std::ranges::count_if(lines, has_it_outside_quotes) > threshold) return separator;
    }
  }
  return ' ';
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
  for (const std::string_view minus : {"\u2212", "\u2013"}) boost::replace_all(cell, minus, "-");
  for (const std::string_view space : {"\u00a0", "\u202f"}) boost::replace_all(cell, space, " ");
  for (const std::string_view currency : {"$", "\u20ac", "\u00a3"}) boost::replace_all(cell, currency, "");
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

struct Field {
  std::string text;
  std::ptrdiff_t line;  // In the file, from 1, as is the column.
  std::size_t column;

  [[nodiscard]] Error error(std::string_view cause) const {
    return Error("line {}, column {}: {}", line, column, cause);
  }
};
using Grid = std::vector<std::vector<Field>>;

// The rows that are neither comments nor empty.
Grid read_rows(std::string_view text, char separator, bool skips_first_line) {
  constexpr std::size_t kMaxSize = kMaxChoices + 100;  // With room for titles and margins.
  Grid grid;
  for (std::ptrdiff_t line = 1; !text.empty();) {
    const std::string_view before = text;
    if (text.starts_with('#') || (line == 1 && skips_first_line)) {
      text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    } else if (const std::vector<std::string> cells = take_row(text, separator, line); !cells.empty()) {
      if (cells.size() > kMaxSize) throw Error("line {}: too many columns", line);
      if (grid.size() == kMaxSize) throw Error("line {}: too many rows", line);
      std::vector<Field>& row = grid.emplace_back();
      for (const std::string& cell : cells) row.push_back({cell, line, row.size() + 1});
    }
    line += std::count(before.begin(), text.begin(), '\n');
  }
  return grid;
}

// The part that holds the table, as a rectangle: no title, and no empty column.
Grid table_in(Grid rows) {
  const auto is_title = [](const std::vector<Field>& row) {
    return std::ranges::count(row, "", &Field::text) + 1 == std::ssize(row) && !is_number(row.back().text);
  };
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_title));
  if (rows.empty()) throw Error("there is no matrix: expected rows of numbers, such as 1,-1");
  std::set<std::size_t> filled;
  for (const std::vector<Field>& row : rows)
    for (const Field& field : row)
      if (!field.text.empty()) filled.insert(field.column);
  for (std::vector<Field>& row : rows) {
    while (row.size() < *filled.rbegin()) row.push_back({"", row.front().line, row.size() + 1});
    std::erase_if(row, [&](const Field& field) { return !filled.contains(field.column); });
  }
  return rows;
}

// Names are words, or the numbers from 1 along both sides of a corner that is no number.
Labels labels_of(const Grid& grid) {
  const std::string& corner = grid[0][0].text;
  if (is_number(corner)) return Labels::none;
  bool words_above = grid[0].size() > 1, words_beside = true, counted = words_above && grid.size() > 1;
  for (std::size_t column = 1; column < grid[0].size(); ++column) {
    words_above = words_above && !is_number(grid[0][column].text);
    counted = counted && grid[0][column].text == std::to_string(column);
  }
  for (std::size_t row = 1; row < grid.size(); ++row) {
    words_beside = words_beside && !is_number(grid[row][0].text);
    counted = counted && grid[row][0].text == std::to_string(row);
  }
  if (counted || (words_above && (words_beside || corner.empty()))) return Labels::both;
  if (words_beside && grid.size() > 1 && corner.empty()) return Labels::both;
  if (words_above) return Labels::columns;
  return words_beside ? Labels::rows : Labels::none;
}

// One mark holds for the whole file, so a cell that only one mark can read settles the others.
DecimalMark mark_of(const Grid& grid, std::size_t top, std::size_t left, char separator) {
  std::optional<Error> doubt;
  for (const std::vector<Field>& row : std::span(grid).subspan(top)) {
    for (const Field& field : std::span(row).subspan(left)) {
      const std::string& cell = field.text;
      const auto with_point = number_in(cell, DecimalMark::point), with_comma = number_in(cell, DecimalMark::comma);
      if (with_point.has_value() != with_comma.has_value()) return with_point ? DecimalMark::point : DecimalMark::comma;
      const bool plain_point = separator != ';' && cell.find(',') == std::string::npos;
      if (with_point != with_comma && !plain_point && !doubt)
        doubt = field.error(fmt::format("{} may be {} or {}", in_quotes(cell), *with_point, *with_comma));
    }
  }
  if (doubt) throw Error("{}: give --decimal point or --decimal comma", doubt->what());
  return DecimalMark::point;
}

double payoff_in(const Field& field, DecimalMark mark, bool is_corner) {
  const std::string hint = is_corner ? " (if this row and column hold names, give --labels both)" : "";
  if (field.text.empty()) throw field.error("a payoff is missing" + hint);
  const std::optional<double> payoff = number_in(field.text, mark);
  if (!payoff && is_number(field.text))
    throw field.error(in_quotes(field.text) + " has another decimal mark than the rest of the file");
  if (!payoff) throw field.error(in_quotes(field.text) + " is not a number" + hint);
  if (std::abs(*payoff) > kMaxPayoff)
    throw field.error(fmt::format("{} is beyond the limit of {}", in_quotes(field.text), kMaxPayoff));
  return *payoff;
}

// A choice without a name gets its number. Sums in the margin would pass for one more choice, and change the game.
void add_name(std::vector<std::string>& names, const Field& field, bool is_name) {
  names.push_back(is_name && !field.text.empty() ? field.text : std::to_string(names.size() + 1));
  if (const std::string name = lower_case(names.back()); name == "total" || name == "sum")
    throw field.error(in_quotes(field.text) + " is no choice of a player: remove the sums");
}

}  // namespace

PayoffTable read_payoff_table(std::string_view text, Labels labels, DecimalMark mark) {
  const bool names_separator = text.starts_with("sep=") && text.size() > 5 && text[5] == '\n';
  const char separator = names_separator ? text[4] : separator_of(text);
  const std::string marked = boost::replace_all_copy(std::string(text), "\"\"", std::string{kDoubledQuote});
  const Grid grid = table_in(read_rows(marked, separator, names_separator));
  if (labels == Labels::detect) labels = labels_of(grid);
  const std::size_t top = labels == Labels::columns || labels == Labels::both ? 1 : 0, height = grid.size() - top;
  const std::size_t left = labels == Labels::rows || labels == Labels::both ? 1 : 0, width = grid[0].size() - left;
  if (height == 0 || width == 0) throw grid[0][0].error("there are names but no payoffs");
  if (height > kMaxChoices || width > kMaxChoices)
    throw Error("the matrix is {} by {}; the limit is {}", height, width, kMaxChoices);
  if (mark == DecimalMark::detect) mark = mark_of(grid, top, left, separator);

  PayoffTable table;
  for (const Field& field : std::span(grid[0]).subspan(left)) add_name(table.column_names, field, top == 1);
  for (const std::vector<Field>& row : std::span(grid).subspan(top)) {
    add_name(table.row_names, row[0], left == 1);
    std::vector<double>& payoffs = table.payoffs.emplace_back();
    for (const Field& field : std::span(row).subspan(left))
      payoffs.push_back(payoff_in(field, mark, &field == grid[0].data()));
  }
  return table;
}

}  // namespace damier::studies::matrix
