#include "protocol/uci/uci.hpp"

#include <algorithm>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/error.hpp"
#include "protocol/uci/uci_commands.hpp"

namespace damier {
namespace {

std::string_view command_of(std::string_view line) { return line.substr(0, line.find_first_of(" \t\f\v")); }

std::string option_line(const Option& option, const Options& options) {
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

void greet(std::string_view greeting, const Engine& engine, Connection& connection) {
  connection.say(fmt::format("id name {}", kEngineName));
  connection.say(fmt::format("id author {}", kEngineAuthor));
  for (const Option& option : option_table()) connection.say(option_line(option, engine.options()));
  connection.say(fmt::format("{}ok", greeting));
}

std::string info_line(const SearchInfo& report) {
  const std::string score = counts_plies(report.score) ? fmt::format("mate {}", moves_to_end(report.score))
                                                       : fmt::format("cp {}", report.score);
  return fmt::format(
      "info depth {} seldepth {} multipv {} score {} nodes {} nps {} hashfull {} tbhits {} time {} pv {}", report.depth,
      report.seldepth, report.rank, score, report.nodes, report.nodes_per_second(), report.hashfull, report.tb_hits,
      static_cast<std::int64_t>(report.elapsed.count()), to_text(report.line));
}

// Counts in pieces small enough that a stop is heard at once.
std::uint64_t count_lines(const Position& position, int depth, Connection& connection) {
  constexpr int kQuickDepth = 5;
  if (depth <= kQuickDepth) return perft(position, depth);
  if (connection.wants_stop_but_not_quit()) throw Error("perft was stopped");
  std::uint64_t lines = 0;
  for (const Move move : legal_moves(position)) lines += count_lines(position.after(move), depth - 1, connection);
  return lines;
}

void divide(const Position& position, int depth, Connection& connection) {
  std::uint64_t total = depth == 0 ? 1 : 0;
  for (const Move move : depth == 0 ? MoveList() : legal_moves(position)) {
    const std::uint64_t lines = count_lines(position.after(move), depth - 1, connection);
    connection.say(fmt::format("{}: {}", to_text(move), lines));
    total += lines;
  }
  connection.say(fmt::format("Nodes searched: {}", total));
}

void tell_faults(Engine& engine, Connection& connection) {
  for (const std::string& fault : engine.take_faults()) connection.say("info string error: " + fault);
}

void go(const GoCommand& command, Engine& engine, Connection& connection) {
  if (command.perft_depth) return divide(engine.game().position(), *command.perft_depth, connection);
  const Observer observer{.on_info = [&](const SearchInfo& report) { connection.say(info_line(report)); }};
  const SearchResult verdict = connection.search(engine, command.limits, command.patience, observer);
  tell_faults(engine, connection);
  if (verdict.paper_value) connection.say("info string value " + fmt::format("{:.6f}", *verdict.paper_value));
  std::string answer = "bestmove " + (verdict.best ? to_text(*verdict.best) : "none");
  if (verdict.reply && engine.options().ponder) answer += " ponder " + to_text(*verdict.reply);
  connection.say(answer);
}

std::string_view response_to(Words question, const Game& game) {
  const std::optional<Ending> ending = game.ending();
  const std::string asked = join(question, " ");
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
      const std::string_view letters = position.pieces(Colour::black).has(square) ? "bB" : "wW";
      pieces += fmt::format(" {}  ", position.vacant().has(square) ? '.' : letters[position.kings.has(square) ? 1 : 0]);
      numbers += fmt::format("{:>4}", number(square));
    }
    connection.say(fmt::format("{:<20}", pieces) + numbers);
  }
  connection.say("Fen: " + to_fen(position));
}

}  // namespace

Signal Uci::signal_in(std::string_view line) const {
  const std::string_view command = command_of(line);
  if (command == "isready") return Signal::ping;
  if (command == "stop") return Signal::stop;
  if (command == "ponderhit") return Signal::ponder_hit;
  return command == "quit" ? Signal::quit : Signal::none;
}

void Uci::execute(std::string_view line, Connection& connection) {
  const std::string_view command = command_of(line);
  const std::vector<std::string_view> words = split_words(line.substr(command.size()));
  if (command == "uci" || command == "ugi") {
    greet(command, engine_, connection);
  } else if (command == "isready") {
    tell_faults(engine_, connection);
    connection.say("readyok");
  } else if (command == "ucinewgame" || command == "uginewgame") {
    engine_.new_game();
  } else if (command == "setoption") {
    const SetOptionCommand option = parse_setoption(words);
    engine_.set_option(option.name, option.value);
    tell_faults(engine_, connection);
  } else if (command == "position") {
    engine_.set_game(parse_position(words));
  } else if (command == "go") {
    go(parse_go(words, engine_.game().position()), engine_, connection);
  } else if (command == "query") {
    connection.say(fmt::format("response {}", response_to(words, engine_.game())));
  } else if (command == "d") {
    show(engine_.game().position(), connection);
  } else if (command == "eval") {
    connection.say("eval " + fmt::format("{:.6f}", engine_.evaluate()));
  } else {
    throw Error("unknown command {}", in_quotes(command));
  }
}

void Uci::refuse(std::string_view line, std::string_view cause, Connection& connection) {
  connection.say(fmt::format("info string error: {}", cause));
  if (command_of(line) == "go") connection.say("bestmove none");
}

}  // namespace damier
