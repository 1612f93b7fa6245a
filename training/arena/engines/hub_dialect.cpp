#include <algorithm>
#include <cmath>

#include "protocol/hub/hub.hpp"
#include "training/arena/engines/program_player.hpp"

namespace damier::arena {
namespace {

std::string seconds_text(Milliseconds time) { return fmt::format("{:.3f}", Seconds(time).count()); }

std::string hub_search(const MoveRequest& request, bool ponders) {
  const Game& game = request.game;
  hub::Line pos{"pos", {{"pos", hub::position_text(game.start())}}};
  if (!game.moves().empty()) pos.fields.push_back({"moves", hub::moves_text(game.moves())});
  std::string command = hub::line_text(pos) + "\nlevel";
  const Limits& limits = request.limits;
  if (const auto& clock = limits.clock) {
    if (clock->moves_to_go) command += fmt::format(" moves={}", *clock->moves_to_go);
    // A Hub engine adds the increment before its move, and the referee only after it.
    command += fmt::format(" time={} inc={}", seconds_text(clock->remaining - clock->increment),
                           seconds_text(clock->increment));
  }
  if (limits.move_time) command += " move-time=" + seconds_text(*limits.move_time);
  if (limits.depth) command += fmt::format(" depth={}", *limits.depth);
  if (limits.nodes) command += fmt::format(" nodes={}", *limits.nodes);
  return command + (ponders ? "\ngo ponder" : "\ngo think");
}

// Hub has us ignore what we do not understand.
hub::Line hub_line(std::string_view text) try { return hub::parse_line(text); } catch (const Error&) {
  return {};
}

std::string value_of(const hub::Line& line, std::string_view key) {
  return std::string(trim(line.find(key).value_or("")));
}

// Hub counts in men, and takes a hundredth of a man from 100 for each ply to a forced end.
Score score_of_men(double men) {
  constexpr Score kHubWin = 10000;
  const auto size = static_cast<Score>(std::lround(std::min(std::abs(men) * 100, double{kHubWin})));
  const Score score = size > kMaxEvaluation ? win_in(kHubWin - size) : size;
  return men < 0 ? -score : score;
}

// Hub lets an engine add keys of its own, and those that it takes from UCI mean what they do there.
void read_hub_info(std::string_view text, MoveData& data) {
  hub::Line line = hub_line(text);
  if (line.command != "info") return;
  line.fields.erase(std::ranges::find(line.fields, hub::Field{"string"}), line.fields.end());
  const auto number = [&line](std::string_view key) { return to_real(value_of(line, key)); };
  if (const auto nodes = number("nodes")) data.nodes = static_cast<std::uint64_t>(std::clamp(*nodes, 0.0, 0x1p40));
  if (line.has("lowerbound") || line.has("upperbound") || number("multipv") > 1) return;
  const std::optional<double> depth = number("depth"), men = number("score");
  data.note(depth ? std::optional(static_cast<int>(std::clamp(*depth, 0.0, 1000.0))) : std::nullopt,
            men ? std::optional(score_of_men(*men)) : std::nullopt);
}

// "id name=Scan version=3.1", "param name=tt-size value=24 type=int min=16 max=30".
void read_hub_greeting(std::string_view text, Greeting& greeting) {
  const hub::Line line = hub_line(text);
  if (line.command == "id") greeting.name = trim(value_of(line, "name") + ' ' + value_of(line, "version"));
  if (line.command != "param") return;
  const std::vector<std::string_view> choices = split_words(line.find("values").value_or(""));
  greeting.options.push_back({.name = value_of(line, "name"),
                              .default_value = value_of(line, "value"),
                              .type = value_of(line, "type"),
                              .min = to_integer(value_of(line, "min")),
                              .max = to_integer(value_of(line, "max")),
                              .choices = {choices.begin(), choices.end()}});
}

std::string hub_option(const EngineOption& option) {
  return hub::line_text({"set-param", {{"name", option.name}, {"value", option.value}}});
}

std::optional<std::string> hub_error_in(std::string_view text) {
  const hub::Line line = hub_line(text);
  if (line.command != "error") return std::nullopt;
  return std::string(line.find("message").value_or("it reports an error"));
}

std::pair<std::string, std::string> hub_moves_in(std::string_view answer) {
  const hub::Line line = hub_line(answer);
  return {value_of(line, "move"), value_of(line, "ponder")};
}

}  // namespace

// No ping follows a new game: pydraughts sends none, so an engine made for it may not answer.
Dialect hub_dialect() {
  return {.greeting = {"hub", "wait"},
          .ready = {"init", "ready"},
          .new_game = {"new-game"},
          .ponder_hit = "ponder-hit",
          .move_answer = "done",
          .read_greeting = read_hub_greeting,
          .option_command = hub_option,
          .error_in = hub_error_in,
          .search_command = hub_search,
          .read_info = read_hub_info,
          .moves_in = hub_moves_in,
          .read_move = hub::read_move};
}

}  // namespace damier::arena
