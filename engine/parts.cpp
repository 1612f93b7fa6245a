#include "engine/parts.hpp"

#include "engine/network/network_file.hpp"

namespace damier {
namespace {

std::unique_ptr<EndgameTables> endgames_from(const Options& options) {
  return std::make_unique<EndgameTables>(
      EndgameSettings{path_from(options.endgame_path), options.endgame_pieces, options.endgame_cache_megabytes});
}

}  // namespace

EngineParts::EngineParts(const Options& options) {
  load_network(options, options);
  TranspositionTable::require_memory(from_megabytes(options.hash_megabytes));
  endgames = endgames_from(options);
  load_book(options, options);
  tune_search(options, options);
}

void EngineParts::resize_table(const Options& before, const Options& now) {
  if (now.hash_megabytes == before.hash_megabytes) return;
  const Kilobytes size = from_megabytes(now.hash_megabytes);
  table ? table->resize(size) : TranspositionTable::require_memory(size);
  clear_search();
}

void EngineParts::clear_table(const Options& /*before*/, const Options& /*now*/) { clear_search(); }

void EngineParts::change_threads(const Options& before, const Options& now) {
  if (now.threads == before.threads) return;
  search.reset();
  prover.reset();
}

void EngineParts::load_network(const Options& /*before*/, const Options& now) {
  const NetworkFile file = load_network_or_default(path_from(now.weights_file));
  network = std::make_unique<PackedNetwork>(file.network);
  wdl = file.wdl;
  clear_search();
}

void EngineParts::tune_search(const Options& /*before*/, const Options& now) {
  parameters = SearchParameters::parse(now.search_tuning);
  clear_search();
}

void EngineParts::open_endgames(const Options& before, const Options& now) {
  if (!now.endgame_path.empty()) require_table_folder(path_from(now.endgame_path));
  reopen_endgames(before, now);
}

void EngineParts::limit_endgames(const Options& before, const Options& now) {
  if (now.endgame_pieces != before.endgame_pieces || now.endgame_cache_megabytes != before.endgame_cache_megabytes)
    reopen_endgames(before, now);
}

// The old tables go first, since another program's database takes all of its cache at once.
void EngineParts::reopen_endgames(const Options& before, const Options& now) {
  clear_search();
  endgames = endgames_from({.endgame_pieces = 0, .endgame_cache_megabytes = 1});
  try {
    endgames = endgames_from(now);
  } catch (const Error&) {
    endgames = endgames_from(before);
    throw;
  }
}

void EngineParts::load_book(const Options& /*before*/, const Options& now) {
  book = now.book_file.empty() ? std::nullopt : std::optional(PackedBook::load(path_from(now.book_file)));
}

void EngineParts::clear_search() {
  search.reset();
  prover.reset();
  has_found_a_win = false;
  if (table) table->clear();
}

}  // namespace damier
