#include "protocol/hub/hub.hpp"

#include "engine/support/error.hpp"
#include "protocol/hub/level.hpp"
#include "protocol/hub/notation.hpp"
#include "protocol/stream/conversation.hpp"

namespace damier::hub {
namespace {

std::string_view first_word(std::string_view line) { return line.substr(0, line.find_first_of(" \t")); }

Line param_line(const Option& option, const Options& options) {
  Line line{"param", {{"name", concat(option.name)}}};
  // A path may hold an equals sign, which pydraughts cannot read even in quotes.
  if (const std::string value = option.get(options); value.find('=') == std::string::npos)
    line.fields.push_back({"value", value});
  const auto add = [&](std::initializer_list<Field> fields) { line.fields.insert(line.fields.end(), fields); };
  if (const auto* integer = std::get_if<Option::Integer>(&option.kind))
    add({{"type", "int"}, {"min", concat(integer->min)}, {"max", concat(integer->max)}});
  else if (const auto* choice = std::get_if<Option::Choice>(&option.kind))
    add({{"type", "enum"}, {"values", join(choice->values, " ")}});
  else
    add({{"type", std::holds_alternative<Option::Boolean>(option.kind) ? "bool" : "string"}});
  return line;
}

void greet(const Options& options, Conversation& conversation) {
  conversation.say(line_text(
      {"id",
       {{"name", concat(first_word(kEngineName))}, {"version", DAMIER_VERSION}, {"author", concat(kEngineAuthor)}}}));
  // Hub has room for one line of play, and always names the expected reply.
  for (const Option& option : option_table())
    if (option.name != "MultiPV" && option.name != "Ponder") conversation.say(line_text(param_line(option, options)));
  conversation.say("wait");
}

Line info_line(const Report& report) {
  return {"info",
          {{"depth", concat(report.depth)},
           {"score", score_text(report.score)},
           {"nodes", concat(report.nodes)},
           {"time", fixed(Seconds(report.elapsed).count(), 3)},
           {"nps", fixed(static_cast<double>(report.nodes_per_second()) / 1e6, 1)},
           {"pv", moves_text(report.line)}}};
}

void tell_faults(Engine& engine, Conversation& conversation) {
  for (const std::string& fault : engine.take_faults()) conversation.say(line_text({"error", {{"message", fault}}}));
}

Line done_line(const Verdict& verdict) {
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
void Hub::execute(std::string_view text, Conversation& conversation) {
  const Line line = parse_line(text);
  if (line.command == "hub") {
    greet(engine_.options(), conversation);
  } else if (line.command == "init") {
    tell_faults(engine_, conversation);
    conversation.say("ready");
  } else if (line.command == "ping") {
    conversation.say("pong");
  } else if (line.command == "set-param") {
    engine_.set_option(line.require("name"), line.require("value"));
    tell_faults(engine_, conversation);
  } else if (line.command == "new-game") {
    engine_.new_game();
  } else if (line.command == "pos") {
    const std::string start = position_text(Position::start());
    engine_.set_game(read_game(line.find("pos").value_or(start), line.find("moves").value_or("")));
  } else if (line.command == "level") {
    level_ = read_level(line);
  } else if (line.command == "go") {
    go(line, conversation);
  }
}

void Hub::refuse(std::string_view line, std::string_view cause, Conversation& conversation) {
  conversation.say(line_text({"error", {{"message", concat(cause)}}}));
  if (first_word(line) == "go") conversation.say("done");
}

void Hub::go(const Line& line, Conversation& conversation) {
  const Patience patience = !level_.any()        ? Patience::until_stop
                            : line.has("ponder") ? Patience::until_ponder_hit
                                                 : Patience::until_limit;
  const auto on_report = [&](const Report& report) {
    if (report.rank == 1) conversation.say(line_text(info_line(report)));
  };
  const Verdict verdict = conversation.search(engine_, level_, patience, {.on_report = on_report});
  tell_faults(engine_, conversation);
  conversation.say(line_text(done_line(verdict)));
}

}  // namespace damier::hub
