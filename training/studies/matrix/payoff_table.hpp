#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "training/studies/matrix/zero_sum.hpp"

namespace damier::studies::matrix {

inline constexpr std::size_t kMaxChoices = 200;
inline constexpr double kMaxPayoff = 1e15;

struct PayoffTable {
  std::vector<std::string> row_names, column_names;  // From "1", where the file has none.
  Matrix payoffs;
};

// Which choices the file names.
enum class Labels { detect, none, rows, columns, both };
enum class DecimalMark { detect, point, comma };

// Reads a matrix as a spreadsheet saves it, with or without a title, names and empty margins. What can be read in two
// ways is refused, like any other fault, with an Error that names the line and the column.
//
// The separator is the one that a "sep=" line names, or else a tab, semicolon, bar or comma that most lines have, or
// else blanks. Quotes are as in RFC 4180, and a line that starts with # is a comment.
[[nodiscard]] PayoffTable read_payoff_table(std::string_view text, Labels labels = Labels::detect,
                                            DecimalMark mark = DecimalMark::detect);

}  // namespace damier::studies::matrix
