#include "protocol/hub/hub.hpp"

#include "engine/support/error.hpp"
#include "protocol/hub/level.hpp"
#include "protocol/hub/notation.hpp"
#include "protocol/stream/connection.hpp"

namespace damier::hub {
namespace {

std::string_view first_word(std::string_view line) { return line.substr(0, line.find_first_of(" \t")); }

Line param_line(const Option& option, const Options& options) {
  Line line{"param", {{"name", fmt::format("{}", option.name)}}};
  // A path may hold an equals sign, which pydraughts cannot read even in quotes.
  if (const std::string value = option.get(options); value.find('=') == std::string::npos)
    line.fields.push_back({"value", value});
  const auto add = [&](std::initializer_list<Field> fields) { line.fields.insert(line.fields.end(), fields); };
  if (const auto* integer = std::get_if<Option::Integer>(&option.kind))
    add({{"type", "int"}, {"min", fmt::format("{}", integer->min)}, {"max", fmt::format("{}", integer->max)}});
  else if (const auto* choice = std::get_if<Option::Choice>(&option.kind))
    add({{"type", "enum"}, {"values", join(choice->values, " ")}});
  else
    add({{"type", std::holds_alternative<Option::Boolean>(option.kind) ? "bool" : "string"}});
  return line;
}

void greet(const Options& options, Connection& connection) {
  connection.say(line_text({"id",
                            {{"name", fmt::format("{}", first_word(kEngineName))},
                             {"version", DAMIER_VERSION},
                             {"author", fmt::format("{}", kEngineAuthor)}}}));
  // Hub has room for one line of play, and always names the expected reply.
  for (const Option& option : option_table())
    if (option.name != "MultiPV" && option.name != "Ponder") connection.say(line_text(param_line(option, options)));
  connection.say("wait");
}

Line info_line(const SearchInfo& report) {
  return {"info",
          {{"depth", fmt::format("{}", report.depth)},
           {"score", score_text(report.score)},
           {"nodes", fmt::format("{}", report.nodes)},
           {"time", fmt::format("{:.3f}", Seconds(report.elapsed).count())},
           {"nps", fmt::format("{:.1f}", static_cast<double>(report.nodes_per_second()) / 1e6)},
           {"pv", moves_text(report.line)}}};
}

void tell_faults(Engine& engine, Connection& connection) {
  for (const std::string& fault : engine.take_faults()) connection.say(line_text({"error", {{"message", fault}}}));
}

Line done_line(const SearchResult& verdict) {
  Line line{"done", {}};
  if (verdict.best) line.fields.push_back({"move", move_text(*verdict.best)});
  if (verdict.reply) line.fields.push_back({"ponder", move_text(*verdict.reply)});
  return line;
}

}  // namespace

bool is_greeting(std::string_view line) { return first_word(line) == "hub"; }

Signal Hub::signal_in(std::string_view line) const {
  const std::string_view command = first_word(line);
  if (command == "ping") return Signal::ping;
  if (command == "stop") return Signal::stop;
  if (command == "ponder-hit") return Signal::ponder_hit;
  return command == "quit" ? Signal::quit : Signal::none;
}

// The protocol asks that unknown commands and keys be ignored.
void Hub::execute(std::string_view text, Connection& connection) {
  const Line line = parse_line(text);
  if (line.command == "hub") {
    greet(engine_.options(), connection);
  } else if (line.command == "init") {
    tell_faults(engine_, connection);
    connection.say("ready");
  } else if (line.command == "ping") {
    connection.say("pong");
  } else if (line.command == "set-param") {
    engine_.set_option(line.require("name"), line.require("value"));
    tell_faults(engine_, connection);
  } else if (line.command == "new-game") {
    engine_.new_game();
  } else if (line.command == "pos") {
    const std::string start = position_text(Position::start());
    engine_.set_game(read_game(line.find("pos").value_or(start), line.find("moves").value_or("")));
  } else if (line.command == "level") {
    level_ = read_level(line);
  } else if (line.command == "go") {
    go(line, connection);
  }
}

void Hub::refuse(std::string_view line, std::string_view cause, Connection& connection) {
  connection.say(line_text({"error", {{"message", fmt::format("{}", cause)}}}));
  if (first_word(line) == "go") connection.say("done");
}

void Hub::go(const Line& line, Connection& connection) {
  const SearchMode patience = !level_.any()        ? SearchMode::until_stop
                              : line.has("ponder") ? SearchMode::until_ponder_hit
                                                   : SearchMode::until_limit;
  const auto on_info = [&](const SearchInfo& report) {
    if (report.rank == 1) connection.say(line_text(info_line(report)));
  };
  const SearchResult verdict = connection.search(engine_, level_, patience, {.on_info = on_info});
  tell_faults(engine_, connection);
  connection.say(line_text(done_line(verdict)));
}

}  // namespace damier::hub
