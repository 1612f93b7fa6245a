#include "protocol/web/adapter.hpp"

#include <algorithm>
#include <sstream>

#include "engine/network/network_file.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/tag_text.hpp"
#include "protocol/web/collection.hpp"
#include "protocol/web/merge.hpp"
#include "protocol/web/opening_names.hpp"
#include "protocol/web/solution_view.hpp"
#include "protocol/web/thinker.hpp"
#include "protocol/web/tree_pdn.hpp"

namespace damier::web {
namespace {

std::optional<Position> position_in(const Json& request) {
  const std::string fen = request.value("fen", "");
  return fen.empty() ? std::nullopt : std::optional(parse_fen(fen));
}

Json new_game(const Json& request) {
  return cursor_view({GameTree({}, position_in(request).value_or(Position::start()))});
}

void play(Cursor& cursor, const Json& request) {
  for (const Json& move : request.at("moves"))
    cursor.at = cursor.tree.play(cursor.at, parse_move(cursor.tree.position_after(cursor.at), move.get<std::string>()));
}

void cut(Cursor& cursor, const Json&) { cursor.at = cursor.tree.cut(cursor.at); }
void promote(Cursor& cursor, const Json&) { cursor.at = cursor.tree.promote(cursor.at); }
void take_back(Cursor& cursor, const Json&) { cursor.at = cursor.tree.take_back(cursor.at); }
void comment(Cursor& cursor, const Json& request) {
  cursor.tree.notes(cursor.at).set_comment(text_in(request, "text"));
}

void mark(Cursor& cursor, const Json& request) {
  if (cursor.at == NodeId::root) throw Error("no move is chosen");
  cursor.tree.notes(cursor.at).set_mark(text_in(request, "mark"));
}

void set_tags(Cursor& cursor, const Json& request) {
  pdn::Record& header = cursor.tree.header();
  for (const Json& tag : request.at("tags")) {
    const std::string name = tag.at(0), value = as_text(tag.at(1), "the tag " + name);
    const std::string opening = fmt::format(R"([{} ""])", name);
    if (const auto read = pdn::read_tag(opening); !read || read->tag.name != name)
      throw Error("{} cannot be the name of a tag", in_quotes(name));
    if (!value.empty() || !header.tag(name).empty()) header.set_tag(name, value);
  }
}

void follow(Cursor& cursor, const Json& request) {
  GameTree tree = tree_in(request, "to");
  cursor.at = tree.nearest_to(cursor.tree, cursor.at);
  cursor.tree = std::move(tree);
}

void solved(Cursor& cursor, const Json& request) { add_solution(cursor, tree_in(request, "solution")); }

Json edited(const Json& request, void (*edit)(Cursor&, const Json&)) {
  Cursor cursor = cursor_in(request);
  edit(cursor, request);
  return cursor_view(cursor);
}

Json merge(const Json& request) {
  return pdn_of(merged(tree_in(request, "base"), tree_in(request, "mine"), tree_in(request, "theirs")));
}

// A letter for each square, as in position_view.
Json fen_of_pieces(const Json& request) {
  const std::string letters = text_in(request, "pieces");
  const auto squares_with = [&](std::string_view wanted) {
    Squares squares;
    for (const Square square : kAllSquares)
      if (wanted.find(letters.at(index(square))) != std::string_view::npos) squares |= Squares(square);
    return squares;
  };
  const Colour side = text_in(request, "side") == colour_view(Colour::black) ? Colour::black : Colour::white;
  // Reading it back refuses too many pieces, and crowns the men on the far row.
  return to_fen(parse_fen(to_fen(Position::of(squares_with("bB"), squares_with("wW"), squares_with("BW"), side))));
}

Json describe_network(const Json& request) {
  return architecture_of(load_network(path_from(text_in(request, "file"))).network);
}

Json bench(const Json& request) {
  std::ostringstream out;
  run_bench({}, request.value("depth", kBenchDepth), out);
  return out.str();
}

}  // namespace

class Adapter::Calls {
 public:
  Calls(Decks decks, std::function<void(const std::string&)> progress, bool has_book)
      : decks_(std::move(decks)), progress_(std::move(progress)), has_book_(has_book) {}

  Json answer(std::string_view name, const Json& request) {
    if (name == "about") return kEngineName;
    if (name == "newGame") return new_game(request);
    if (name == "heading") return heading_view(tree_in(request));
    if (name == "record") return record_view(tree_in(request));
    if (name == "position") return position_view(game_in(request), book());
    if (name == "play") return edited(request, play);
    if (name == "cut") return edited(request, cut);
    if (name == "promote") return edited(request, promote);
    if (name == "takeBack") return edited(request, take_back);
    if (name == "comment") return edited(request, comment);
    if (name == "mark") return edited(request, mark);
    if (name == "tag") return edited(request, set_tags);
    if (name == "follow") return edited(request, follow);
    if (name == "addSolution") return edited(request, solved);
    if (name == "merge") return merge(request);
    if (name == "fen") return fen_of_pieces(request);
    if (name == "ballots") return ballots(text_in(request, "deck"));
    if (name == "network") return describe_network(request);

    if (name == "openFile") return open_file(text_in(request, "file"));
    if (name == "readGames") return collection(request).read(request.at("count"));
    if (name == "closeFile") return collections_.erase(request.at("handle").get<int>());
    if (name == "gamesThatReach") return collection(request).reaching(parse_fen(text_in(request, "fen")));
    if (name == "movesPlayed") return collection(request).moves_played(parse_fen(text_in(request, "fen")));
    if (name == "gameAt") return collection(request).cursor(request.at("index"), position_in(request));

    if (name == "useTables") return thinker().use_tables(request);
    if (name == "probe") return thinker().probe(request);
    if (name == "chooseMove") return thinker().choose_move(request);
    if (name == "analyse") return thinker().analyse(request);
    if (name == "acceptsDraw") return thinker().accepts_draw(request);
    if (name == "review") return thinker().review(request);
    if (name == "judge") return thinker().judge(request);
    if (name == "solve") return thinker().solve(request);
    if (name == "poseProblem") return thinker().pose_problem(request);
    if (name == "judgeProblem") return thinker().judge_problem(request);
    if (name == "bench") return bench(request);
    throw Error("unknown call {}", in_quotes(name));
  }

 private:
  Json ballots(const std::string& deck) const {
    if (!decks_.contains(deck)) throw Error("unknown ballots {}", in_quotes(deck));
    Json view = Json::array();
    for (const Game& game : decks_.at(deck)())
      view.push_back({{"fen", to_fen(game.start())}, {"moves", to_text(game.moves())}, {"name", opening_name(game)}});
    return view;
  }

  Json open_file(const std::string& file) {
    collections_.try_emplace(last_handle_ + 1, path_from(file));
    return ++last_handle_;
  }

  Collection& collection(const Json& request) {
    const auto found = collections_.find(request.at("handle"));
    if (found == collections_.end()) throw Error("that file is not open");
    return found->second;
  }

  // These two are made when they are first needed, as each adapter uses only one.
  const std::optional<PackedBook>& book() {
    if (has_book_ && !book_) book_ = PackedBook::built_in();
    return book_;
  }
  Thinker& thinker() {
    return thinker_ ? *thinker_ : thinker_.emplace([this](const Json& found) { progress_(text_of(found)); }, has_book_);
  }

  Decks decks_;
  std::function<void(const std::string&)> progress_;
  bool has_book_;
  std::map<int, Collection> collections_;
  int last_handle_ = 0;
  std::optional<PackedBook> book_;
  std::optional<Thinker> thinker_;
};

Adapter::Adapter(Decks decks, std::function<void(const std::string&)> progress, bool has_book)
    : calls_(std::make_unique<Calls>(std::move(decks), std::move(progress), has_book)) {}

Adapter::~Adapter() = default;

std::string Adapter::call(std::string_view name, std::string_view request) {
  try {
    return text_of({{"value", calls_->answer(name, Json::parse(request))}});
  } catch (const std::bad_alloc&) {
    return text_of({{"error", "there is not enough memory"}});
  } catch (const std::exception& error) {
    return text_of({{"error", error.what()}});
  }
}

}  // namespace damier::web
