#include "engine/notation/pdn/reader.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "protocol/python/bindings.hpp"

// Between a PDN record and the data classes of damier.pdn.
namespace damier::python {
namespace {

constexpr int kMaxGlyph = 999'999'999;  // As many digits as the reader takes.

using Tags = std::vector<std::pair<nb::str, nb::str>>;

nb::list to_strs(const std::vector<std::string>& texts) {
  nb::list list;
  for (const std::string& text : texts) list.append(to_str(text));
  return list;
}

struct LineMaker {
  nb::module_ classes = nb::module_::import_("damier.pdn");
  nb::object line_class = classes.attr("Line"), ply_class = classes.attr("Ply");

  nb::object operator()(const pdn::Line& line) const {
    nb::list plies;
    for (const pdn::Ply& ply : line.plies) {
      nb::list variations;
      for (const pdn::Line& variation : ply.variations) variations.append((*this)(variation));
      plies.append(ply_class(Move(ply.move), to_strs(ply.comments), to_str(ply.mark), ply.glyphs, variations,
                             ply.setup ? nb::cast(Game(*ply.setup)) : nb::none()));
    }
    return line_class(plies, to_strs(line.preface), to_strs(line.postscript));
  }
};

template <typename Value>
Value field_of(nb::handle object, const char* name, std::string_view expected) {
  const nb::object field = object.attr(name);
  if (Value value{}; nb::try_cast(field, value)) return value;
  throw nb::type_error(fmt::format("{} must be {}, not {}", name, expected, nb::repr(field).c_str()).c_str());
}

std::vector<std::string> texts_in(nb::handle object, const char* name) {
  std::vector<std::string> texts;
  for (const nb::object& text : field_of<std::vector<nb::object>>(object, name, "a list of str"))
    texts.push_back(from_str(text));
  return texts;
}

// The writer trusts its record, and a user can put any move anywhere, or a line inside itself.
pdn::Line checked_line(nb::handle object, Position position, int nesting) {
  if (nesting > pdn::kMaxNesting) throw Error("variations are nested deeper than the limit of {}", pdn::kMaxNesting);
  pdn::Line line{.preface = texts_in(object, "preface"), .postscript = texts_in(object, "postscript")};
  for (const nb::object& given : field_of<std::vector<nb::object>>(object, "plies", "a list")) {
    pdn::Ply ply{.move = field_of<Move>(given, "move", "a Move"),
                 .mark = from_str(given.attr("mark")),
                 .comments = texts_in(given, "comments")};
    for (const std::int64_t glyph : field_of<std::vector<std::int64_t>>(given, "glyphs", "a list of int"))
      ply.glyphs.push_back(in_range("a glyph", glyph, 0, kMaxGlyph));
    if (const auto setup = field_of<std::optional<Game>>(given, "setup", "a Board or None"))
      ply.setup = position = setup->position();
    require_legal(position, ply.move);
    for (const nb::object& variation : field_of<std::vector<nb::object>>(given, "variations", "a list"))
      ply.variations.push_back(checked_line(variation, position, nesting + 1));
    position = position.after(ply.move);
    line.plies.push_back(std::move(ply));
  }
  return line;
}

nb::str game_text(const std::vector<std::pair<nb::object, nb::object>>& tags, const Game& start, nb::handle line) {
  pdn::Record record{.start = start.position()};
  for (const auto& [name, value] : tags) record.tags.push_back({from_str(name), from_str(value)});
  record.line = checked_line(line, record.start, 0);
  return to_str(pdn::to_pdn(record));
}

using SharedReader = Synchronized<pdn::Reader>;
using ReadGame = std::tuple<Tags, Game, nb::any, nb::typed<nb::list, nb::str>>;

std::optional<ReadGame> next_game(SharedReader& shared) {
  std::vector<std::string> notes;
  const std::optional<pdn::Entry> entry = shared.use([&](pdn::Reader& reader, ReleasedGil&) {
    std::optional<pdn::Entry> next = reader.next();
    if (const auto note = next ? std::nullopt : reader.note()) notes.push_back(*note);
    return next;
  });
  warn(notes);
  if (!entry) return std::nullopt;
  Tags tags;
  for (const auto& [name, value] : entry->record.tags) tags.emplace_back(to_str(name), to_str(value));
  return ReadGame(std::move(tags), Game(entry->record.start), nb::borrow<nb::any>(LineMaker()(entry->record.line)),
                  to_strs(entry->errors));
}

void write_texts(const Path& path, bool overwrite, const nb::typed<nb::iterable, nb::str>& texts) {
  ReplacedOutput output = without_gil([&](ReleasedGil&) { return open_output(path, overwrite); });
  for (const nb::handle text : texts) without_gil([&, bytes = from_str(text)](ReleasedGil&) { output.write(bytes); });
  without_gil([&](ReleasedGil&) { output.commit(); });
}

}  // namespace

void bind_pdn(nb::module_& module) {
  nb::class_<SharedReader>(module, "PdnReader")
      .def(
          "__init__",
          [](SharedReader* made, const Path& path) {
            new (made) SharedReader(std::in_place, without_gil([&](ReleasedGil&) { return pdn::Reader(path); }));
          },
          nb::kw_only(), "path"_a)
      .def(
          "__init__",
          [](SharedReader* made, const nb::str& text) {
            new (made) SharedReader(std::in_place, "text", from_str(text));
          },
          nb::kw_only(), "text"_a)
      .def("next", next_game);
  module.def("game_text", game_text);
  module.def("write_texts", write_texts);
}

}  // namespace damier::python
