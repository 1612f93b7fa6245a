#include "engine/endgames/endgame_tables.hpp"

#include <algorithm>
#include <utility>

#include "engine/endgames/format/table_set.hpp"
#include "engine/storage/bytes.hpp"

namespace damier {
namespace embedded {
std::string_view built_in_tables_file();
}
namespace {

// Up to here the files are small enough to check whole at once. Any page is checked again when it is read.
constexpr int kMaxPiecesCheckedWhole = 5;

bool has_file(const Path& folder, const Slice& slice) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(folder / table_file_name(slice), ignored));
}

void add_built_in(OpenedTables& opened, int max_pieces) {
  ByteReader all(embedded::built_in_tables_file());
  for (const Slice& slice : slices_up_to(kBuiltInPieces))
    if (const std::string_view bytes = all.read_text(); slice.pieces() <= max_pieces)
      opened.files.push_back(TableFile::in_memory(slice, bytes));
}

bool has_table(const OpenedTables& opened, const Slice& slice) {
  return std::ranges::count(opened.files, slice, &TableFile::slice) > 0;
}

// A folder may have any slices. One is missing only if another there leads to it.
void add_from_folder(OpenedTables& opened, const Path& folder, int max_pieces) {
  const std::vector<Slice> present = slices_in(folder);
  std::vector<std::string> missing;
  for (const Slice& slice : slices_up_to(std::min(max_pieces, kMaxTablePieces))) {
    if (std::ranges::count(present, slice) == 0) {
      if (std::ranges::any_of(present, [&](const Slice& other) { return other.leads_to(slice); }))
        missing.push_back(table_file_name(slice));
      continue;
    }
    try {
      TableFile file = TableFile::on_disk(slice, folder);
      if (slice.pieces() <= kMaxPiecesCheckedWhole) file.check_every_page();
      if (!has_table(opened, slice)) opened.files.push_back(std::move(file));
    } catch (const Error& error) {
      opened.faults.emplace_back(error.what());
    }
  }
  if (!missing.empty()) opened.faults.push_back(fmt::format("{}: missing: {}", folder.string(), join(missing, ", ")));
}

bool adds_to(const OpenedTables& opened, const egdb::Source& source) {
  return std::ranges::any_of(slices_up_to(source.pieces),
                             [&](const Slice& slice) { return source.covers(slice) && !has_table(opened, slice); });
}

}  // namespace

std::vector<Slice> slices_in(const Path& folder) {
  std::error_code error;
  if (const std::filesystem::directory_iterator listing(folder, error); error)
    throw Error("{}: cannot open the folder of endgame tables: {}", folder.string(), error.message());
  std::vector<Slice> slices = slices_up_to(kMaxTablePieces);
  std::erase_if(slices, [&](const Slice& slice) { return !has_file(folder, slice); });
  if (slices.empty() && !egdb::seems_to_be_in(folder))
    throw Error(
        "{}: holds no Damier endgame table, and no database of Kingsrow, Cake or Chinook; damier-train endgames makes "
        "tables",
        folder.string());
  return slices;
}

OpenedTables open_tables(const Path& folder, int max_pieces) {
  OpenedTables opened;
  try {
    add_built_in(opened, max_pieces);
    if (folder.empty() || max_pieces == 0) return opened;
    add_from_folder(opened, folder, max_pieces);
    if (!egdb::seems_to_be_in(folder)) return opened;
    opened.database = egdb::identify(folder);
    opened.database->pieces = std::min(opened.database->pieces, max_pieces);
  } catch (const Error& error) {
    opened.faults.emplace_back(error.what());
  }
  return opened;
}

std::string describe_tables(const Path& folder) {
  const OpenedTables opened = open_tables(folder, kMaxEndgamePieces);
  if (!opened.faults.empty()) return opened.faults.front();
  int pieces = 0;
  for (const TableFile& file : opened.files) pieces = std::max(pieces, file.slice().pieces());
  return (opened.database
              ? fmt::format("{}'s databases for {} pieces. ", opened.database->maker, opened.database->pieces)
              : "") +
         fmt::format("{} tables, with the built-in ones. The largest are for {} pieces.", opened.files.size(), pieces);
}

void require_table_folder(const Path& folder) {
  if (slices_in(folder).empty()) (void)egdb::identify(folder);
}

EndgameTables::EndgameTables(const EndgameSettings& settings) try {
  OpenedTables opened = open_tables(settings.folder, settings.max_pieces);
  std::uint32_t pages = 0;
  for (const TableFile& file : opened.files) pages += file.pages();

  // The indexes grow with the folder, so they are paid for out of the cache, up to half of it.
  int megabytes = settings.cache_megabytes;
  megabytes -= std::min(megabytes / 2, TableSet::megabytes_to_index(opened.files));
  if (opened.database && adds_to(opened, *opened.database)) {
    const int ours = std::max(1, std::min(megabytes / 2, static_cast<int>(pages / pages_in_megabytes(1)) + 1));
    try {
      database_.emplace(*opened.database, std::max(1, megabytes - ours));
      max_pieces_ = opened.database->pieces;
      megabytes = ours;
      without_distances_.resize(Slice::kIds);
      for (const Slice& slice : slices_up_to(max_pieces_))
        without_distances_[slice.id()] = opened.database->covers(slice);
    } catch (const Error& error) {
      opened.faults.emplace_back(error.what());
    }
  }

  tables_ = std::make_unique<TableSet>(pages, megabytes, std::move(opened.faults));
  for (TableFile& file : opened.files) {
    max_pieces_ = std::max(max_pieces_, file.slice().pieces());
    const bool lacks = !settings.distances || !file.layout().distances;
    if (lacks) without_distances_.resize(Slice::kIds);
    if (!without_distances_.empty()) without_distances_[file.slice().id()] = lacks;
    tables_->add(std::move(file));
  }
} catch (const std::bad_alloc&) {
  throw Error("cannot get {} MB of memory for the endgame tables", settings.cache_megabytes);
}

EndgameTables::~EndgameTables() = default;

std::optional<Outcome> EndgameTables::look_up_ours(const Position& position) const {
  return outcome_after_captures(position, [this](const Position& quiet) { return tables_->outcome(quiet); });
}

std::optional<Outcome> EndgameTables::look_up(const Position& position, egdb::Effort effort) const {
  const std::optional<Outcome> ours = look_up_ours(position);
  return ours || !database_ ? ours : database_->outcome(position, effort);
}

std::optional<TableValue> EndgameTables::value(const Position& position) const {
  const std::optional<Outcome> known = outcome(position);
  if (!known) return std::nullopt;
  if (known == Outcome::draw) return TableValue();
  if (must_capture(position)) return TableValue(*known, 1);
  return known == Outcome::win ? quickest_win(position) : slowest_loss(position);
}

std::optional<TableValue> EndgameTables::value(const Position& position, Move move) const {
  const Position next = position.after(move);
  if (position.is_king_step(move)) {
    const std::optional<TableValue> reply = value(next);
    return reply ? std::optional(reply->before_king_step()) : std::nullopt;
  }
  const std::optional<Outcome> reply = outcome(next);
  return reply ? std::optional(TableValue::before_conversion(*reply)) : std::nullopt;
}

std::optional<TableValue> EndgameTables::quickest_win(const Position& position) const {
  bool all_known = true;
  for (const Move move : legal_moves(position)) {
    const Position next = position.after(move);
    if (!can_move(next)) return TableValue(Outcome::win, 1);
    if (position.is_king_step(move)) continue;
    const std::optional<Outcome> reply = outcome(next);
    if (reply == Outcome::loss) return TableValue(Outcome::win, 1);
    all_known = all_known && reply;
  }
  const std::optional<int> distance =
      all_known && !lacks_distances(position) ? tables_->distance(position.seen_by_mover()) : std::nullopt;
  return distance ? std::optional(TableValue(Outcome::win, *distance)) : std::nullopt;
}

std::optional<TableValue> EndgameTables::slowest_loss(const Position& position) const {
  TableValue best = TableValue::no_move();
  for (const Move move : legal_moves(position)) {
    const std::optional<TableValue> of_move = value(position, move);
    if (!of_move) return std::nullopt;
    best = std::max(best, *of_move);
  }
  return best;
}

std::vector<std::string> EndgameTables::take_faults() const { return tables_->take_faults(); }

}  // namespace damier
