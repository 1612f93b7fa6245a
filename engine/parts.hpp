#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/book/packed_book.hpp"
#include "engine/network/wdl.hpp"
#include "engine/options.hpp"
#include "engine/proof/prover.hpp"
#include "engine/search/full_search.hpp"

namespace damier {

// What an Engine makes from its options.
struct EngineParts {
  explicit EngineParts(const Options& options);

  // The options' actions. One that throws an Error has changed nothing. A path is read again even if it is the same, as
  // it may now name a new file: a run of the trainer replaces its best.net.
  void resize_table(const Options& before, const Options& now);
  void clear_table(const Options& before, const Options& now);
  void change_threads(const Options& before, const Options& now);
  void load_network(const Options& before, const Options& now);
  void tune_search(const Options& before, const Options& now);
  void open_endgames(const Options& before, const Options& now);
  void limit_endgames(const Options& before, const Options& now);
  void load_book(const Options& before, const Options& now);

  void clear_search();

  std::unique_ptr<PackedNetwork> network;
  WdlModel wdl;
  std::unique_ptr<TranspositionTable> table;  // Null until Engine::prepare.
  std::unique_ptr<EndgameTables> endgames;
  std::optional<PackedBook> book;  // The built-in one is opened when it is first needed.
  SearchParameters parameters;
  std::unique_ptr<FullSearch> search;  // Made from the others when it is first needed.
  std::unique_ptr<Prover> prover;      // Likewise. It takes the place of the table, so that Hash limits both.
  std::vector<Position> repeated;      // The game's repeated positions at the last search.
  bool has_found_a_win = false;        // For either side, since the table was cleared.
  std::vector<std::string> faults;

 private:
  void reopen_endgames(const Options& before, const Options& now);
};

}  // namespace damier
