#include "training/studies/matrix/sheet.hpp"

#include <algorithm>

#include "engine/support/error.hpp"

namespace damier::studies::matrix {
namespace {

bool has_outside_quotes(std::string_view line, char wanted) {
  bool quoted = false;
  for (const char letter : line) {
    if (letter == '"') quoted = !quoted;
    if (letter == wanted && !quoted) return true;
  }
  return false;
}

char separator_of(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty() || line.starts_with('#'); });
  const auto lines_with = [&](char separator) {
    return std::ranges::count_if(lines, [&](std::string_view line) { return has_outside_quotes(line, separator); });
  };
  // The comma comes last, since it may be a decimal mark beside any of the others.
  for (const char separator : {'\t', ';', '|', ','})
    if (2 * lines_with(separator) > std::ssize(lines)) return separator;
  for (const char separator : {'\t', ';', '|', ','})
    if (lines_with(separator) > 0) return separator;
  return ' ';
}

// Takes the cells of one row from the front of the text, and counts the lines that it passes.
std::vector<std::string> take_row(std::string_view& text, char separator, int& line) {
  const int first_line = line;
  std::vector<std::string> cells(1);
  bool quoted = false;
  while (!text.empty()) {
    const char letter = text.front();
    text.remove_prefix(1);
    if (letter == '\n') ++line;
    if (letter == '\n' && !quoted) break;
    if (letter == '"' && quoted && text.starts_with('"')) {
      cells.back() += letter;
      text.remove_prefix(1);
    } else if (letter == '"' && (quoted || trim(cells.back()).empty())) {
      quoted = !quoted;
    } else if (letter == separator && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += letter == '\n' ? ' ' : letter;
    }
  }
  if (quoted) throw Error("line {}: a quote is never closed", first_line);
  for (std::string& cell : cells) cell = std::string(trim(cell));
  if (separator == ' ') std::erase(cells, "");
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

}  // namespace

Sheet read_sheet(std::string_view text, std::size_t max_rows, std::size_t max_columns) {
  const bool names_separator = text.starts_with("sep=") && text.size() > 5 && text[5] == '\n';
  Sheet sheet{names_separator ? text[4] : separator_of(text)};
  std::size_t width = 0;
  for (int line = 1; !text.empty();) {
    if (text.starts_with('#') || (line == 1 && names_separator)) {
      text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
      ++line;
      continue;
    }
    SheetRow row{line};
    row.cells = take_row(text, sheet.separator, line);
    if (row.cells.empty()) continue;
    if (row.cells.size() > max_columns) throw Error("line {}: too many columns", row.line);
    if (sheet.rows.size() == max_rows) throw Error("line {}: too many rows", row.line);
    width = std::max(width, row.cells.size());
    sheet.rows.push_back(std::move(row));
  }
  for (SheetRow& row : sheet.rows) row.cells.resize(width);
  return sheet;
}

}  // namespace damier::studies::matrix
