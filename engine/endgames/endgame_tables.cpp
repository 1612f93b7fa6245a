#include "engine/endgames/endgame_tables.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "engine/endgames/page_cache.hpp"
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

void add_built_in(OpenedTables& opened, int max_pieces) {
  ByteReader all(embedded::built_in_tables_file());
  for (const Slice& slice : built_in_slices())
    if (const std::string_view bytes = all.read_text(); slice.pieces() <= max_pieces)
      opened.files.push_back(TableFile::in_memory(slice, bytes));
}

void add_from_folder(OpenedTables& opened, const Path& folder, int max_pieces) {
  std::vector<std::string> missing;
  for (const Slice& slice : slices_up_to(std::min(max_pieces, pieces_in(folder)))) {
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

OpenedTables open_tables(const Path& folder, int max_pieces) {
  OpenedTables opened;
  try {
    add_built_in(opened, max_pieces);
    if (!folder.empty() && max_pieces > 0) add_from_folder(opened, folder, max_pieces);
  } catch (const Error& error) {
    opened.faults.emplace_back(error.what());
  }
  return opened;
}

void require_table_folder(const Path& folder) { pieces_in(folder); }

// What the files hold: facts about positions with Black to move and no capture to make.
class EndgameTables::Storage {
 public:
  Storage(OpenedTables opened, int cache_megabytes)
      : files_(std::move(opened.files)),
        tables_(Slice::kIds),
        cache_(number_pages(), pages_in_megabytes(cache_megabytes)),
        faults_(std::move(opened.faults)) {}

  [[nodiscard]] std::optional<Outcome> outcome(const Position& quiet) {
    Table& table = tables_[Slice::of(quiet).id()];
    if (!table.usable.load(std::memory_order_relaxed)) return std::nullopt;
    const std::uint32_t number = table.index.of(quiet);
    const std::optional<std::uint8_t> byte = read(table, PageLayout::outcome_byte(number));
    return byte ? std::optional(outcome_in(*byte, number)) : std::nullopt;
  }

  // Only for a win that takes over one ply.
  [[nodiscard]] std::optional<int> distance(const Position& quiet) {
    Table& table = tables_[Slice::of(quiet).id()];
    if (!table.usable.load(std::memory_order_relaxed)) return std::nullopt;
    return read(table, PageLayout(table.index).distance_byte(table.index.of(quiet)));
  }

  [[nodiscard]] std::vector<std::string> take_faults() {
    const std::scoped_lock lock(faults_mutex_);
    return std::exchange(faults_, {});
  }

 private:
  struct Table {
    const TableFile* file = nullptr;
    SliceIndex index;
    std::uint32_t first_page = 0;  // In the cache, which numbers the pages of all tables in one row.
    std::atomic<bool> usable = false;
  };

  // Returns how many there are.
  std::uint32_t number_pages() {
    std::uint32_t pages = 0;
    for (const TableFile& file : files_) {
      Table& table = tables_[file.slice().id()];
      table.file = &file;
      table.index = SliceIndex(file.slice());
      table.first_page = std::exchange(pages, pages + PageLayout(table.index).pages());
      table.usable = true;
    }
    return pages;
  }

  std::optional<std::uint8_t> read(Table& table, std::uint32_t place) {
    const std::uint32_t page = place / kPageBytes, offset = place % kPageBytes;
    const std::optional<std::uint8_t> cached = cache_.find(table.first_page + page, offset);
    return cached ? cached : read_from_file(table, page, offset);
  }

  [[gnu::noinline]] std::optional<std::uint8_t> read_from_file(Table& table, std::uint32_t page, std::uint32_t offset) {
    try {
      const Page bytes = table.file->page(page);
      cache_.store(table.first_page + page, bytes);
      return bytes[offset];
    } catch (const Error& error) {
      const std::scoped_lock lock(faults_mutex_);
      if (table.usable.exchange(false)) faults_.emplace_back(error.what());
      return std::nullopt;
    }
  }

  std::vector<TableFile> files_;
  std::vector<Table> tables_;  // By the slice's id.
  PageCache cache_;
  std::mutex faults_mutex_;
  std::vector<std::string> faults_;
};

EndgameTables::EndgameTables(const EndgameSettings& settings) try {
  OpenedTables opened = open_tables(settings.folder, settings.most_pieces);
  for (const TableFile& file : opened.files) most_pieces_ = std::max(most_pieces_, file.slice().pieces());
  storage_ = std::make_unique<Storage>(std::move(opened), settings.cache_megabytes);
} catch (const std::bad_alloc&) {
  throw Error("cannot get {} MB of memory for the endgame tables", settings.cache_megabytes);
}

EndgameTables::~EndgameTables() = default;

std::optional<Outcome> EndgameTables::look_up(const Position& position) const {
  return outcome_after_captures(position, [this](const Position& quiet) { return storage_->outcome(quiet); });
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
  const std::optional<int> distance = all_known ? storage_->distance(position.seen_by_mover()) : std::nullopt;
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

std::vector<std::string> EndgameTables::take_faults() const { return storage_->take_faults(); }

}  // namespace damier
