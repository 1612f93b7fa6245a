#include "tests/support/fixtures.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>

#include "engine/network/network_file.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"

namespace damier {

void PrintTo(const Position& position, std::ostream* out) { *out << to_fen(position); }
void PrintTo(Move move, std::ostream* out) { *out << to_text(move); }

Path source_path(const Path& relative) { return DAMIER_SOURCE_DIR / relative; }
Path shared_path(const Path& relative) { return source_path("../shared") / relative; }
Path program_path(const std::string& name) { return Path(DAMIER_PROGRAM_DIR) / name; }

std::string contents_of(const Path& path) { return read_file(path, 1 << 28); }

std::vector<std::vector<std::string>> rows_of(const Path& path) {
  std::vector<std::vector<std::string>> rows;
  const std::string text = contents_of(path);
  for (const std::string_view line : split(trim(text), '\n')) {
    const auto cells = split(line, '\t');
    if (!line.starts_with('#')) rows.emplace_back(cells.begin(), cells.end());
  }
  rows.erase(rows.begin());
  return rows;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Game game_of(const std::string& fen, const std::string& moves) {
  Game game(fen.empty() ? Position::start() : parse_fen(fen));
  for (const std::string_view move : split_words(moves)) game.play(parse_move(game.position(), move));
  return game;
}

std::vector<Position> played_positions(int count, Random random) {
  std::vector<Position> positions;
  for (Game game; std::ssize(positions) < count;) {
    if (game.ending()) game = Game();
    for (int skipped = random.below(6); skipped >= 0 && !game.ending(); --skipped)
      game.play(random.pick(legal_moves(game.position())));
    positions.push_back(game.position());
  }
  return positions;
}

std::vector<Position> strewn_positions(int count, Random random) {
  std::vector<Position> positions;
  while (std::ssize(positions) < count) {
    std::array<Squares, 2> pieces;
    Squares kings;
    for (const Colour colour : {Colour::black, Colour::white})
      for (int tries = random.below(kMaxPiecesASide); tries >= 0; --tries) {
        const Squares square = Squares(square_at(random.below(kSquareCount))) - pieces[0] - pieces[1];
        pieces[index(colour)] |= square;
        kings |= random.chance(0.4) ? square : square & crowning_row(colour);
      }
    positions.push_back(Position::of(pieces[0], pieces[1], kings, random.chance(0.5) ? Colour::black : Colour::white));
  }
  return positions;
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "damier-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Error("cannot make {}", name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

ShellResult shell(const std::string& command, const std::string& input) {
  const ScratchFolder folder;
  std::ofstream(folder / "script") << "PATH=\"" DAMIER_PROGRAM_DIR ":$PATH\"\n" << command << '\n';
  std::ofstream(folder / "in", std::ios::binary) << input;
  const std::string at = "'" + folder.path().string() + "'/";
  const int status = std::system(fmt::format("bash {}script <{}in >{}out 2>{}err", at, at, at, at).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(folder / "out"), contents_of(folder / "err")};
}

PaperNetwork evolved_paper_network() {
  return std::get<PaperNetwork>(load_network(source_path("weights/paper.net")).network);
}

StrongNetwork strewn_strong_network(const StrongShape& shape, Random random, bool extreme) {
  StrongNetwork network(shape);
  const auto draw = [&](int usual, int largest) {
    return extreme ? (random.chance(0.7) ? largest : -largest) : random.below(2 * usual + 1) - usual;
  };
  const std::vector<int> windows = shape.windows();
  for (std::size_t place = 0; place < network.first.size(); ++place) {
    const auto input = static_cast<int>(place / (2 * windows.size()));
    if (input == StrongNetwork::kInputs ||
        kSubBoards[windows[place % windows.size()]].squares.has(square_at(input % 32)))
      network.first[place] = static_cast<std::int16_t>(draw(300, 1280));
  }
  for (StrongNetwork::Phase& phase : network.phases) {
    for (std::int8_t& weight : phase.weights) weight = static_cast<std::int8_t>(draw(40, 127));
    for (int& bias : phase.biases) bias = draw(8000, 16 << 13);
    for (int& weight : phase.output_weights) weight = draw(300, 16 << 10);
    for (int* value : {&phase.output_bias, &phase.man_value, &phase.king_value}) *value = draw(1 << 19, 16 << 19);
  }
  return network;
}

NTuples strewn_tuples(std::string_view sub_boards, int index_bits, Random random) {
  NTuples tuples{TupleShape::parse(sub_boards, index_bits)};
  for (std::int8_t& weight : tuples.weights) weight = static_cast<std::int8_t>(random.below(256) - 128);
  return tuples;
}

std::vector<pdn::Record> read_games(const Path& file) {
  std::vector<pdn::Record> records;
  pdn::Reader reader(file);
  while (auto entry = reader.next()) {
    if (!entry->errors.empty()) throw Error(entry->errors.front());
    records.push_back(std::move(entry->record));
  }
  return records;
}

}  // namespace damier
