#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace damier::studies::matrix {

struct SheetRow {
  int line;  // In the file, from 1.
  std::vector<std::string> cells;
};

// The cells of a CSV file, trimmed. Every row has the same number of them, and none is wholly empty.
struct Sheet {
  char separator;
  std::vector<SheetRow> rows;
};

// The separator is the one that a "sep=" line names, or else a tab, semicolon, bar or comma that most lines have, or
// else blanks. Quotes are as in RFC 4180, and a line that starts with # is a comment.
[[nodiscard]] Sheet read_sheet(std::string_view text, std::size_t max_rows, std::size_t max_columns);

}  // namespace damier::studies::matrix
