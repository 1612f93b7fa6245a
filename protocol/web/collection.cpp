#include "protocol/web/collection.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/notation/fen.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "protocol/web/tree_pdn.hpp"

namespace damier::web {
namespace {

std::vector<std::uint64_t> hashes_of(const GameTree& tree) {
  std::vector<std::uint64_t> hashes{tree.header().start.hash()};
  for (const NodeId id : tree.path_to(tree.end())) hashes.push_back(tree.position_after(id).hash());
  return hashes;
}

bool poses_problem(const pdn::Record& record) {
  return record.start != Position::start() && !record.has_unknown_turn() && !legal_moves(record.start).empty();
}

}  // namespace

Collection::Collection(const Path& file) : name_(file.filename().string()) {
  reader_.emplace(name_, read_file(file, kMaxCollectionBytes));
}

Json Collection::read(std::size_t count) {
  Json headings = Json::array();
  while (reader_ && headings.size() < count) {
    const std::optional<pdn::Entry> entry = reader_->next();
    if (!entry) {
      if (games_.empty()) throw Error("{}: there is no game in it", name_);
      note_ = reader_->note().value_or("");
      reader_.reset();
      break;
    }
    faults_.insert(faults_.end(), entry->errors.begin(), entry->errors.end());
    const GameTree tree = tree_of(entry->record);
    games_.push_back(
        {.pdn = pdn::to_pdn(record_of(tree)), .result = tree.header().result(), .hashes = hashes_of(tree)});
    headings.push_back(heading_view(tree));
    if (poses_problem(entry->record)) headings.back()["problem"] = to_fen(entry->record.start);
  }
  const bool more = reader_.has_value();
  return {{"more", more},
          {"size", games_.size()},
          {"headings", std::move(headings)},
          {"faults", more ? Json::array() : Json(faults_)},
          {"note", note_}};
}

std::vector<std::size_t> Collection::reaching(const Position& position) const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < games_.size(); ++index)
    if (std::ranges::count(games_[index].hashes, position.hash()) > 0) indices.push_back(index);
  return indices;
}

Json Collection::moves_played(const Position& position) const {
  struct Tally {
    Move move;
    std::uint64_t leads_to;
    const StoredGame* last = nullptr;
    int games = 0;
    std::map<std::optional<Result>, int> results;
  };
  std::vector<Tally> tallies;
  for (const Move move : legal_moves(position)) tallies.push_back({move, position.after(move).hash()});
  const std::uint64_t hash = position.hash();
  for (const StoredGame& game : games_)
    for (std::size_t ply = 1; ply < game.hashes.size(); ++ply) {
      if (game.hashes[ply - 1] != hash) continue;
      const auto tally = std::ranges::find(tallies, game.hashes[ply], &Tally::leads_to);
      if (tally == tallies.end() || std::exchange(tally->last, &game) == &game) continue;
      ++tally->games;
      ++tally->results[game.result];
    }
  std::ranges::stable_sort(tallies, std::greater{}, &Tally::games);
  Json view = Json::array();
  for (Tally& tally : tallies)
    if (tally.games > 0)
      view.push_back({{"move", move_view(tally.move)},
                      {"games", tally.games},
                      {"black", tally.results[Result::black_wins]},
                      {"draw", tally.results[Result::draw]},
                      {"white", tally.results[Result::white_wins]}});
  return view;
}

Json Collection::cursor(std::size_t index, const std::optional<Position>& position) const {
  if (index >= games_.size()) throw Error("{}: there is no game {}", name_, index + 1);
  const auto& [pdn, result, hashes] = games_[index];
  const auto plies = position ? std::ranges::find(hashes, position->hash()) - hashes.begin() : 0;
  return {{"pdn", pdn}, {"place", plies > 0 && plies < std::ssize(hashes) ? std::to_string(plies - 1) : ""}};
}

}  // namespace damier::web
