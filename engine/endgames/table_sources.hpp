#pragma once

#include <string>
#include <vector>

#include "engine/endgames/format/table_file.hpp"

// Where tables come from: the program itself, and a folder.
namespace damier {

struct OpenedTables {
  std::vector<TableFile> files;
  std::vector<std::string> faults;  // Why others were left out.
};

// The tables of up to that many pieces. A built-in one is preferred to its twin in the folder, whose name may be empty.
[[nodiscard]] OpenedTables open_tables(const Path& folder, int most_pieces);

// Throws an Error unless it is a folder with a table's file in it.
void require_table_folder(const Path& folder);

}  // namespace damier
