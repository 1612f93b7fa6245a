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
    return concat("option name ", option.name, " type ", type, " default ", value.empty() ? "<empty>" : value);
  };
  if (const auto* integer = std::get_if<Option::Integer>(&option.kind))
    return concat(typed("spin"), " min ", integer->min, " max ", integer->max);
  if (const auto* choice = std::get_if<Option::Choice>(&option.kind))
    return concat(typed("combo"), " var ", join(choice->values, " var "));
  return typed(std::holds_alternative<Option::Boolean>(option.kind) ? "check" : "string");
}

void greet(std::string_view greeting, const Engine& engine, Conversation& conversation) {
  conversation.say(concat("id name ", kEngineName));
  conversation.say(concat("id author ", kEngineAuthor));
  for (const Option& option : option_table()) conversation.say(option_line(option, engine.options()));
  conversation.say(concat(greeting, "ok"));
}

std::string info_line(const Report& report) {
  const std::string score =
      counts_plies(report.score) ? concat("mate ", moves_to_end(report.score)) : concat("cp ", report.score);
  return concat("info depth ", report.depth, " seldepth ", report.longest_line, " multipv ", report.rank, " score ",
                score, " nodes ", report.nodes, " nps ", report.nodes_per_second(), " hashfull ", report.hash_per_mille,
                " tbhits ", report.table_hits, " time ", static_cast<std::int64_t>(report.elapsed.count()), " pv ",
                to_text(report.line));
}

// Counts in pieces small enough that a stop is heard at once.
std::uint64_t count_lines(const Position& position, int depth, Conversation& conversation) {
  constexpr int kQuickDepth = 5;
  if (depth <= kQuickDepth) return perft(position, depth);
  if (conversation.wants_stop_but_not_quit()) throw Error("perft was stopped");
  std::uint64_t lines = 0;
  for (const Move move : legal_moves(position)) lines += count_lines(position.after(move), depth - 1, conversation);
  return lines;
}

void divide(const Position& position, int depth, Conversation& conversation) {
  std::uint64_t total = depth == 0 ? 1 : 0;
  for (const Move move : depth == 0 ? MoveList() : legal_moves(position)) {
    const std::uint64_t lines = count_lines(position.after(move), depth - 1, conversation);
    conversation.say(concat(to_text(move), ": ", lines));
    total += lines;
  }
  conversation.say(concat("Nodes searched: ", total));
}

void tell_faults(Engine& engine, Conversation& conversation) {
  for (const std::string& fault : engine.take_faults()) conversation.say("info string error: " + fault);
}

void go(const GoCommand& command, Engine& engine, Conversation& conversation) {
  if (command.perft_depth) return divide(engine.game().position(), *command.perft_depth, conversation);
  const Observer observer{.on_report = [&](const Report& report) { conversation.say(info_line(report)); }};
  const Verdict verdict = conversation.search(engine, command.limits, command.patience, observer);
  tell_faults(engine, conversation);
  if (verdict.paper_value) conversation.say("info string value " + fixed(*verdict.paper_value, 6));
  std::string answer = "bestmove " + (verdict.best ? to_text(*verdict.best) : "none");
  if (verdict.reply && engine.options().ponder) answer += " ponder " + to_text(*verdict.reply);
  conversation.say(answer);
}

std::string_view response_to(Words question, const Game& game) {
  const std::optional<Ending> ending = game.ending();
  const std::string asked = join(question, " ");
  if (asked == "p1turn") return game.position().side == Colour::black ? "true" : "false";
  if (asked == "gameover") return ending ? "true" : "false";
  if (asked != "result") throw Error("query takes p1turn, gameover or result, not ", in_quotes(asked));
  if (!ending) return "none";
  return ending->result == Result::draw ? "draw" : ending->result == Result::black_wins ? "p1win" : "p2win";
}

// The pieces, and beside them the numbers of the squares.
void show(const Position& position, Conversation& conversation) {
  for (int y = 0; y < 8; ++y) {
    std::string pieces = y % 2 == 0 ? "  " : "", numbers = y % 2 == 0 ? "  " : "";
    for (const Square square : Squares(0xfU << 4 * y)) {
      const std::string_view letters = position.pieces(Colour::black).has(square) ? "bB" : "wW";
      pieces += concat(' ', position.vacant().has(square) ? '.' : letters[position.kings.has(square) ? 1 : 0], "  ");
      numbers += align_right(concat(number(square)), 4);
    }
    conversation.say(align_left(pieces, 20) + numbers);
  }
  conversation.say("Fen: " + to_fen(position));
}

}  // namespace

Signal Uci::signal_in(std::string_view line) const {
  const std::string_view command = command_of(line);
  if (command == "isready") return Signal::ping;
  if (command == "stop") return Signal::stop;
  if (command == "ponderhit") return Signal::ponder_hit;
  return command == "quit" ? Signal::quit : Signal::none;
}

void Uci::execute(std::string_view line, Conversation& conversation) {
  const std::string_view command = command_of(line);
  const std::vector<std::string_view> words = split_words(line.substr(command.size()));
  if (command == "uci" || command == "ugi") {
    greet(command, engine_, conversation);
  } else if (command == "isready") {
    tell_faults(engine_, conversation);
    conversation.say("readyok");
  } else if (command == "ucinewgame" || command == "uginewgame") {
    engine_.new_game();
  } else if (command == "setoption") {
    const SetOptionCommand option = parse_setoption(words);
    engine_.set_option(option.name, option.value);
    tell_faults(engine_, conversation);
  } else if (command == "position") {
    engine_.set_game(parse_position(words));
  } else if (command == "go") {
    go(parse_go(words, engine_.game().position()), engine_, conversation);
  } else if (command == "query") {
    conversation.say(concat("response ", response_to(words, engine_.game())));
  } else if (command == "d") {
    show(engine_.game().position(), conversation);
  } else if (command == "eval") {
    conversation.say("eval " + fixed(engine_.evaluate(), 6));
  } else {
    throw Error("unknown command ", in_quotes(command));
  }
}

void Uci::refuse(std::string_view line, std::string_view cause, Conversation& conversation) {
  conversation.say(concat("info string error: ", cause));
  if (command_of(line) == "go") conversation.say("bestmove none");
}

}  // namespace damier
