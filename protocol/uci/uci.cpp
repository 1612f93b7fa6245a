#include "protocol/uci/uci.hpp"

#include <algorithm>
#include <array>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/error.hpp"

namespace damier {
namespace {

constexpr std::int64_t kMaxMilliseconds = 1'000'000'000'000;

// From the first word to the last, as it was typed.
std::string_view spanned_text(Words words) {
  return words.empty() ? std::string_view() : std::string_view(words.front().data(), &words.back().back() + 1);
}

Words before(Words words, std::string_view keyword) {
  const auto is_keyword = [keyword](std::string_view word) { return lower_case(word) == keyword; };
  return {words.begin(), std::ranges::find_if(words, is_keyword)};
}

// UCI asks that an unknown word be skipped, and the rest of the line read: "joho isready" is "isready".
Words from_first_of(std::span<const std::string_view> keywords, Words words) {
  return {std::ranges::find_first_of(words, keywords), words.end()};
}

// A line without any command stays whole, to be refused.
std::string_view from_command(std::string_view line) {
  constexpr auto kCommands = std::to_array<std::string_view>({"uci", "ugi", "debug", "isready", "setoption", "register",
                                                              "ucinewgame", "uginewgame", "position", "go", "stop",
                                                              "ponderhit", "quit", "query", "d", "eval"});
  const std::vector<std::string_view> words = split_words(line);
  const Words known = from_first_of(kCommands, words);
  return known.empty() ? line : spanned_text(known);
}

bool looks_like_a_move(std::string_view word) { return is_digit(word.front()); }

Position first_position(Words words) {
  const Words known = from_first_of(std::to_array<std::string_view>({"startpos", "fen"}), words);
  // To skip moves that lack their keyword would set up another position than was meant.
  if (known.empty() || (known.front() == "startpos" && std::ranges::any_of(known, looks_like_a_move)))
    throw Error("position takes 'startpos' or 'fen FEN', and then 'moves', not {}", in_quotes(spanned_text(words)));
  const std::string_view fen = spanned_text(known.subspan(1));
  return known.front() == "startpos" || fen == "startpos" ? Position::start() : parse_fen(fen);
}

// The side, 0 for Black, whose clock a parameter of go such as "btime" or "p2inc" belongs to.
int side_of(std::string_view name) { return name.starts_with('b') || name.starts_with("p1") ? 0 : 1; }

std::string option_line(const Option& option, const Options& options) {
  if (option.is_button()) return fmt::format("option name {} type button", option.name);
  const std::string value = option.get(options);
  const auto typed = [&](std::string_view type) {
    return fmt::format("option name {} type {} default {}", option.name, type, value.empty() ? "<empty>" : value);
  };
  if (const auto* integer = std::get_if<Option::Integer>(&option.kind))
    return fmt::format("{} min {} max {}", typed("spin"), integer->min, integer->max);
  if (const auto* choice = std::get_if<Option::Choice>(&option.kind))
    return fmt::format("{} var {}", typed("combo"), join(choice->values, " var "));
  return typed(std::holds_alternative<Option::Boolean>(option.kind) ? "check" : "string");
}

void identify(std::string_view greeting, const Engine& engine, Connection& connection) {
  connection.send(fmt::format("id name {}", kEngineName));
  connection.send(fmt::format("id author {}", kEngineAuthor));
  for (const Option& option : option_table()) connection.send(option_line(option, engine.options()));
  connection.send(fmt::format("{}ok", greeting));
}

std::string info_line(const SearchInfo& info, const Engine& engine) {
  std::string score =
      counts_plies(info.score) ? fmt::format("mate {}", moves_to_end(info.score)) : fmt::format("cp {}", info.score);
  if (engine.options().show_wdl) {
    const Chances chances = engine.wdl().chances(info.score, engine.game().position(), info.is_from_tables);
    score += fmt::format(" wdl {} {} {}", chances.win, chances.draw, chances.loss);
  }
  return fmt::format(
      "info depth {} seldepth {} multipv {} score {} nodes {} nps {} hashfull {} tbhits {} time {} pv {}", info.depth,
      info.seldepth, info.rank, score, info.nodes, info.nodes_per_second(), engine.hashfull(), info.tb_hits,
      static_cast<std::int64_t>(info.elapsed.count()), to_text(info.line));
}

void divide(const Position& position, int depth, Connection& connection) {
  const auto check = [&] {
    if (connection.was_stopped()) throw Error("perft was stopped");
  };
  std::uint64_t total = depth == 0 ? 1 : 0;
  for (const Move move : depth == 0 ? MoveList() : legal_moves(position)) {
    const std::uint64_t lines = stoppable_perft(position.after(move), depth - 1, check);
    connection.send(fmt::format("{}: {}", to_text(move), lines));
    total += lines;
  }
  connection.send(fmt::format("Nodes searched: {}", total));
}

void go(const GoCommand& command, Engine& engine, Connection& connection) {
  // It may be a mistyped limit, without which the search would not end.
  if (!command.unknown_words.empty() && !command.limits.any() && command.mode == SearchMode::until_limit &&
      !command.perft_depth)
    connection.send(
        fmt::format("info string skipped {}; searching until stop", in_quotes(join(command.unknown_words, " "))));
  if (command.perft_depth) return divide(engine.game().position(), *command.perft_depth, connection);
  const auto report = [&](const SearchInfo& info) { connection.send(info_line(info, engine)); };
  const SearchResult result = connection.search(command.limits, command.mode, report);
  if (!result.best) connection.send("info depth 0 score mate 0");
  if (result.paper_value) connection.send(fmt::format("info string value {:.6f}", *result.paper_value));
  std::string answer = "bestmove " + (result.best ? to_text(*result.best) : "none");
  if (result.reply && engine.options().ponder) answer += " ponder " + to_text(*result.reply);
  connection.send(answer);
}

std::string_view response_to(Words question, const Game& game) {
  const std::optional<Ending> ending = game.ending();
  const Words known = from_first_of(std::to_array<std::string_view>({"p1turn", "gameover", "result"}), question);
  const std::string_view asked = known.empty() ? spanned_text(question) : known.front();
  if (asked == "p1turn") return game.position().side == Colour::black ? "true" : "false";
  if (asked == "gameover") return ending ? "true" : "false";
  if (asked != "result") throw Error("query takes p1turn, gameover or result, not {}", in_quotes(asked));
  if (!ending) return "none";
  return ending->result == Result::draw ? "draw" : ending->result == Result::black_wins ? "p1win" : "p2win";
}

// The pieces, and beside them the numbers of the squares.
void show(const Position& position, Connection& connection) {
  for (int y = 0; y < 8; ++y) {
    std::string pieces = y % 2 == 0 ? "  " : "", numbers = y % 2 == 0 ? "  " : "";
    for (const Square square : Squares(0xfU << 4 * y)) {
      pieces += fmt::format(" {}  ", letter_on(position, square, '.'));
      numbers += fmt::format("{:>4}", number(square));
    }
    connection.send(fmt::format("{:<20}", pieces) + numbers);
  }
  connection.send("Fen: " + to_fen(position));
}

void execute(std::string_view line, Connection& connection) {
  Engine& engine = connection.engine();
  const std::string_view command = first_word(line);
  const std::vector<std::string_view> words = split_words(line.substr(command.size()));
  if (command == "uci" || command == "ugi") {
    identify(command, engine, connection);
  } else if (command == "isready") {
    engine.prepare();
    connection.report_faults();
    connection.send("readyok");
  } else if (command == "ucinewgame" || command == "uginewgame") {
    engine.new_game();
  } else if (command == "setoption") {
    const SetOptionCommand option = parse_setoption(words);
    engine.set_option(option.name, option.value);
    connection.report_faults();
  } else if (command == "position") {
    engine.set_game(parse_position(words));
  } else if (command == "go") {
    go(parse_go(words, engine.game().position()), engine, connection);
  } else if (command == "query") {
    connection.send(fmt::format("response {}", response_to(words, engine.game())));
  } else if (command == "d") {
    show(engine.game().position(), connection);
  } else if (command == "eval") {
    connection.send(fmt::format("eval {:.6f}", engine.evaluate(engine.game().position())));
  } else if (command != "debug" && command != "register") {
    throw Error("unknown command {}", in_quotes(command));
  }
}

void report_error(std::string_view command, std::string_view message, Connection& connection) {
  connection.send(fmt::format("info string error: {}", message));
  if (command == "go") connection.send("bestmove none");
}

}  // namespace

Game parse_position(Words words) {
  const Words start = before(words, "moves");
  Game game(first_position(start));
  // Cute Games puts its own "moves" behind that of an opening.
  for (const std::string_view word : words.subspan(start.size()))
    if (lower_case(word) != "moves") game.play(parse_move(game.position(), word));
  return game;
}

SetOptionCommand parse_setoption(Words words) {
  words = words.subspan(before(words, "name").size());
  const Words name = before(words, "value");
  if (name.size() < 2) throw Error("expected 'setoption name NAME value VALUE'");
  const std::string_view value = unquoted(spanned_text(words.subspan(std::min(name.size() + 1, words.size()))));
  return {spanned_text(name.subspan(1)), value == "<empty>" ? "" : value};
}

GoCommand parse_go(Words words, const Position& position) {
  GoCommand go;
  std::array<std::optional<Milliseconds>, 2> times;
  std::array<Milliseconds, 2> increments{};
  std::optional<int> moves_to_go;
  for (auto word = words.begin(); word != words.end();) {
    const std::string_view name = *word++;
    const auto number = [&](std::int64_t min, std::int64_t max) {
      if (word == words.end()) throw Error("{} needs a number", name);
      return parse_integer(name, *word++, min, max);
    };
    if (name == "depth") {
      go.limits.depth = std::min(static_cast<int>(number(1, 1'000'000)), kMaxDepth);
    } else if (name == "nodes") {
      go.limits.nodes = number(1, INT64_MAX);
    } else if (name == "mate") {
      go.limits.mate = std::min(static_cast<int>(number(1, 1'000'000)), kMaxDepth);
    } else if (name == "movetime") {
      go.limits.move_time = Milliseconds(number(0, kMaxMilliseconds));
    } else if (name == "btime" || name == "p1time" || name == "wtime" || name == "p2time") {
      // Clients that allow an overrun send less than 0.
      times[side_of(name)] = Milliseconds(number(-kMaxMilliseconds, kMaxMilliseconds));
    } else if (name == "binc" || name == "p1inc" || name == "winc" || name == "p2inc") {
      increments[side_of(name)] = Milliseconds(number(0, kMaxMilliseconds));
    } else if (name == "movestogo") {
      if (const auto moves = number(0, 1'000'000); moves > 0) moves_to_go = static_cast<int>(moves);
    } else if (name == "infinite") {
      go.mode = SearchMode::until_stop;
    } else if (name == "ponder") {
      if (go.mode != SearchMode::until_stop) go.mode = SearchMode::until_ponder_hit;
    } else if (name == "searchmoves") {
      while (word != words.end() && looks_like_a_move(*word))
        go.limits.searchmoves.push_back(parse_move(position, *word++));
      if (go.limits.searchmoves.empty()) throw Error("searchmoves needs a move");
    } else if (name == "perft") {
      go.perft_depth = static_cast<int>(number(0, kMaxPerftDepth));
    } else {
      go.unknown_words.push_back(name);
    }
  }
  const int mover = index(position.side);
  if (times[mover]) go.limits.clock = Clock{*times[mover], increments[mover], moves_to_go};
  if (times[1 - mover] && !go.limits.any()) throw Error("go gives no time for {}", colour_name(position.side));
  return go;
}

Protocol uci_protocol() { return {"isready", "stop", "ponderhit", "quit", execute, report_error, from_command}; }

}  // namespace damier
