#include "engine/endgames/table_sources.hpp"

#include <algorithm>

#include "engine/storage/bytes.hpp"

namespace damier {
namespace embedded {
std::string_view built_in_tables_file();
}  // namespace embedded

namespace {

// Up to here the files are small enough to check whole at once. Any page is checked again when it is read.
constexpr int kMaxPiecesCheckedWhole = 5;

bool has_file(const Path& folder, const Slice& slice) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(folder / table_file_name(slice), ignored));
}

// The most pieces of any table there.
int pieces_in(const Path& folder) {
  std::error_code error;
  if (const std::filesystem::directory_iterator listing(folder, error); error)
    throw Error("{}: cannot open the folder of endgame tables: {}", folder.string(), error.message());
  int pieces = 0;
  for (const Slice& slice : slices_up_to(kMaxTablePieces))
    if (slice.pieces() > pieces && has_file(folder, slice)) pieces = slice.pieces();
  if (pieces == 0) throw Error("{}: holds no Damier endgame table; damier-train endgames makes them", folder.string());
  return pieces;
}

void add_built_in(OpenedTables& opened, int most_pieces) {
  ByteReader all(embedded::built_in_tables_file());
  for (const Slice& slice : built_in_slices())
    if (const std::string_view bytes = all.read_text(); slice.pieces() <= most_pieces)
      opened.files.push_back(TableFile::in_memory(slice, bytes));
}

void add_from_folder(OpenedTables& opened, const Path& folder, int most_pieces) {
  std::vector<std::string> missing;
  for (const Slice& slice : slices_up_to(std::min(most_pieces, pieces_in(folder)))) {
    if (!has_file(folder, slice)) {
      missing.push_back(table_file_name(slice));
      continue;
    }
    try {
      TableFile file = TableFile::on_disk(slice, folder);
      if (slice.pieces() <= kMaxPiecesCheckedWhole) file.check_every_page();
      if (std::ranges::count(opened.files, slice, &TableFile::slice) == 0) opened.files.push_back(std::move(file));
    } catch (const Error& error) {
      opened.faults.emplace_back(error.what());
    }
  }
  if (!missing.empty()) throw Error("{}: missing: {}", folder.string(), join(missing, ", "));
}

}  // namespace

OpenedTables open_tables(const Path& folder, int most_pieces) {
  OpenedTables opened;
  try {
    add_built_in(opened, most_pieces);
    if (!folder.empty() && most_pieces > 0) add_from_folder(opened, folder, most_pieces);
  } catch (const Error& error) {
    opened.faults.emplace_back(error.what());
  }
  return opened;
}

void require_table_folder(const Path& folder) { pieces_in(folder); }

}  // namespace damier
