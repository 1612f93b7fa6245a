#include "protocol/hub/hub.hpp"

#include <algorithm>

#include "engine/support/error.hpp"

namespace damier::hub {
namespace {

constexpr double kMaxSeconds = 1e9;

// Hub adds the increment before the move, so its time may be negative. For us the same increment comes after it.
std::optional<Clock> read_clock(const Line& line) {
  const Seconds increment(parse_real("inc", line.find("inc").value_or("0"), 0, kMaxSeconds));
  const auto moves = static_cast<int>(parse_integer("moves", line.find("moves").value_or("0"), 0, INT32_MAX));
  if (!line.has("time")) return std::nullopt;
  const Seconds time(parse_real("time", line.require("time"), -kMaxSeconds, kMaxSeconds));
  return Clock{std::max(time + increment, Seconds(0)), increment, moves > 0 ? std::optional(moves) : std::nullopt};
}

Line param_line(const Option& option, const Options& options) {
  Line line{"param", {{"name", std::string(option.name)}}};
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

void identify(const Options& options, Connection& connection) {
  connection.send(line_text({"id",
                             {{"name", std::string(first_word(kEngineName))},
                              {"version", DAMIER_VERSION},
                              {"author", std::string(kEngineAuthor)}}}));
  // Hub has no buttons, has room for one line of play and its score, and always names the expected reply.
  for (const Option& option : option_table())
    if (!option.is_button() && option.name != "MultiPV" && option.name != "UCI_ShowWDL" && option.name != "Ponder")
      connection.send(line_text(param_line(option, options)));
  connection.send("wait");
}

Line info_line(const SearchInfo& info) {
  return {"info",
          {{"depth", fmt::format("{}", info.depth)},
           {"score", score_text(info.score)},
           {"nodes", fmt::format("{}", info.nodes)},
           {"time", fmt::format("{:.3f}", Seconds(info.elapsed).count())},
           {"nps", fmt::format("{:.1f}", static_cast<double>(info.nodes_per_second()) / 1e6)},
           {"pv", moves_text(info.line)}}};
}

void set_param(const Line& line, Engine& engine) {
  const Option& option = find_option(line.require("name"));
  // A key without a value has the empty one. Only a text may hold blanks: after any other value come unknown keys.
  const std::string_view value =
      option.is_button() || line.has("value") ? line.find("value").value_or("") : line.require("value");
  engine.set_option(option.name, std::holds_alternative<Option::Text>(option.kind) ? value : first_word(value));
}

void go(const Line& line, Limits level, Connection& connection) {
  const SearchMode mode = !level.any()          ? SearchMode::until_stop
                          : line.has("ponder")  ? SearchMode::until_ponder_hit
                          : line.has("analyze") ? SearchMode::while_connected
                                                : SearchMode::until_limit;
  // With its moves named, a search uses no book and takes its time over an only move.
  if (line.has("analyze"))
    for (const Move move : legal_moves(connection.engine().game().position())) level.searchmoves.push_back(move);
  const auto report = [&](const SearchInfo& info) {
    if (info.rank == 1) connection.send(line_text(info_line(info)));
  };
  const SearchResult result = connection.search(level, mode, report);
  Line done{"done", {}};
  if (result.best) done.fields.push_back({"move", move_text(*result.best)});
  if (result.reply) done.fields.push_back({"ponder", move_text(*result.reply)});
  connection.send(line_text(done));
}

// The protocol asks that unknown commands and keys be ignored.
void execute(const Line& line, SearchLevel& level, Connection& connection) {
  Engine& engine = connection.engine();
  if (line.command == "hub") {
    identify(engine.options(), connection);
  } else if (line.command == "init") {
    engine.prepare();
    connection.report_faults();
    connection.send("ready");
  } else if (line.command == "ping") {
    connection.send("pong");
  } else if (line.command == "set-param") {
    set_param(line, engine);
    connection.report_faults();
  } else if (line.command == "new-game") {
    engine.new_game();
  } else if (line.command == "pos") {
    const std::string start = position_text(Position::start());
    engine.set_game(read_game(line.find("pos").value_or(start), line.find("moves").value_or("")));
    level.end_row();
  } else if (line.command == "level") {
    level.add(line);
  } else if (line.command == "go") {
    level.end_row();
    go(line, level.limits(), connection);
  }
}

void report_error(std::string_view command, std::string_view message, Connection& connection) {
  connection.send(line_text({"error", {{"message", std::string(message)}}}));
  if (command == "go") connection.send("done");
}

}  // namespace

Protocol protocol() {
  auto with_level = [level = SearchLevel()](std::string_view line, Connection& connection) mutable {
    execute(parse_line(line), level, connection);
  };
  return {"ping", "stop", "ponder-hit", "quit", with_level, report_error};
}

Limits read_level(const Line& line) {
  Limits limits;
  if (line.has("depth"))
    limits.depth = std::min(static_cast<int>(parse_integer("depth", line.require("depth"), 1, INT32_MAX)), kMaxDepth);
  if (line.has("nodes")) limits.nodes = parse_integer("nodes", line.require("nodes"), 1, INT64_MAX);
  if (line.has("move-time"))
    limits.move_time = Seconds(parse_real("move-time", line.require("move-time"), 0, kMaxSeconds));
  limits.clock = read_clock(line);
  return limits;
}

void SearchLevel::add(const Line& line) {
  if (line.has("infinite")) {
    row_.clear();
    limits_ = {};
    return;
  }
  Line sum = line;
  for (const Field& earlier : row_)
    if (!line.has(earlier.key)) sum.fields.push_back(earlier);
  if (Limits limits = read_level(sum); limits.any()) limits_ = std::move(limits);
  row_ = std::move(sum.fields);
}

}  // namespace damier::hub
