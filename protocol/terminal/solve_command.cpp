#include <iostream>

#include "engine/analysis/solution_text.hpp"
#include "engine/engine.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "protocol/terminal/commands.hpp"
#include "protocol/terminal/game_files.hpp"
#include "protocol/terminal/json_lines.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxCollectionBytes = 16 << 20;
constexpr int kDefaultMoveTime = 2000, kDefaultHash = 256;
constexpr int kCacheOutsideHash = 16;  // In megabytes, for the tables' pages.

// The operand is a FEN if it has a FEN's colon, and no file has that name. On Windows its "W:" is no drive.
std::vector<pdn::Entry> read_problems(const Path& operand, OutputGuard& guard) {
  std::error_code ignored;
  if (const std::string text = operand.generic_string();
      text.find(':') != text.npos && text.find('/') == text.npos && !exists(operand, ignored))
    return {{.record = {.start = parse_fen(text)}, .number = 1}};
  const Path file = input_path(operand);
  guard.reads(file);
  pdn::Reader reader(file.string(), read_file(file, kMaxCollectionBytes));
  std::vector<pdn::Entry> problems;
  while (auto entry = next_game(reader, UnknownTurn::is_an_error)) problems.push_back(std::move(*entry));
  if (problems.empty()) throw Error("{}: has no problem", file.string());
  return problems;
}

// A fault in the moves of its answer leaves a set-up position as it is.
bool has_position(const pdn::Entry& entry) {
  return entry.errors.empty() || (entry.record.start != Position::start() && !entry.record.has_unknown_turn());
}

// How a problem came out. The first three are those of Agreement.
enum class Group : std::uint8_t { meets, contradicts, open, unstated, unread };

Group group_of(Verdict verdict, Colour mover, std::optional<Result> stated) {
  if (!stated) return verdict.exact() ? Group::unstated : Group::open;
  return static_cast<Group>(analysis::agreement_of(verdict, mover, *stated));
}

std::string tally_text(const std::map<Group, std::vector<std::size_t>>& tally) {
  constexpr std::array<std::string_view, 5> kNames{"Meet their stated result", "Do not meet it", "Open",
                                                   "Proved, with no stated result", "Not read"};
  std::string text;
  for (const auto& [group, numbers] : tally)
    text += fmt::format("{} ({}): {}\n", kNames[static_cast<std::size_t>(group)], numbers.size(), join(numbers, " "));
  return text;
}

std::string report_of(const pdn::Entry& problem, const Position& position, const Solution& solution, Group group) {
  const std::string title = printable(std::string(trim(problem.record.tag("Event"))));
  std::string text = fmt::format("{}. {}{}\n{}", problem.number, title.empty() || title == "?" ? "" : title + ": ",
                                 to_fen(position), analysis::solution_summary(solution, position.side));
  if (group == Group::meets) text += " That is the stated result.";
  if (group == Group::contradicts)
    text += fmt::format(" The stated result, {}, is wrong.", pdn::result_text(problem.record.result()));
  text += '\n';
  if (const std::optional<Move> answer = analysis::refuted_answer(problem.record, solution))
    text += fmt::format("The answer that it gives, {}, is wrong.\n", to_text(*answer));
  if (!solution.line.empty()) text += analysis::solution_line_text(solution) + '\n';
  return text;
}

struct Request {
  Path problems, json, pdn;
  OutputGuard guard;
  Limits limits;
  Options options{.hash_megabytes = kDefaultHash, .threads = available_cores(), .move_overhead_ms = 0};
};

Request parse_request(Arguments arguments) {
  Request request;
  CommandLine line("damier solve PROBLEMS.pdn|FEN [options]",
                   "Proves a position's result by the rules and the endgame tables, or says that it has no proof.\n"
                   "It gives the first moves that keep the result, and the main line with a star on each only move.\n"
                   "A file is PDN or has a FEN on each line, and - is standard input.",
                   {"damier solve W:W18,20,21,32:B5,10,12,13", "damier solve problems.pdn --json results.jsonl",
                    "damier solve problems.pdn --movetime 30000 --endgame-path tables --out solved.pdn"});
  line.operand("PROBLEMS.pdn|FEN", request.problems);
  Milliseconds time(kDefaultMoveTime);
  line.integer("movetime", time, 1, 86'400'000, "milliseconds for each problem");
  line.integer("nodes", request.limits.nodes, 1, INT64_MAX / 2,
               "positions to search on one thread, in place of a time");
  line.path("json", request.json, "FILE", "also write a line of JSON for each problem");
  line.path("out", request.pdn, "FILE", "also write the problems with their solutions, as PDN");
  add_overwrite_flag(line, request.guard);
  add_engine_flags(line, request.options,
                   {"multipv", "ponder", "show-wdl", "move-overhead", "search", "search-tuning", "endgame-cache",
                    "own-book", "book", "level", "seed"});
  line.parse(arguments);
  if (line.given("movetime") || !request.limits.nodes)
    request.limits.move_time = time;
  else
    request.options.threads = 1;
  // A folder's tables get their memory out of the hash, so that one flag limits both.
  const int for_tables = request.options.endgame_path.empty() ? 0 : request.options.hash_megabytes / 4;
  request.options.hash_megabytes -= for_tables;
  request.options.endgame_cache_megabytes = kCacheOutsideHash + for_tables;
  return request;
}

}  // namespace

int solve_command(Arguments arguments) {
  Request request = parse_request(arguments);
  const std::vector<pdn::Entry> problems = read_problems(request.problems, request.guard);
  add_engine_inputs(request.guard, request.options);
  ReplacedOutput json = request.guard.replacing("--json", output_path(request.json));
  ReplacedOutput solved = request.guard.replacing("--out", output_path(request.pdn));
  Engine engine(request.options);
  catch_interrupts();
  std::ostream& report = is_printed(request.json) || is_printed(request.pdn) ? std::cerr : std::cout;

  std::map<Group, std::vector<std::size_t>> tally;  // The numbers of the problems.
  bool had_faults = false;
  for (const pdn::Entry& problem : problems) {
    had_faults = had_faults || !problem.errors.empty();
    const std::optional<Game> game =
        has_position(problem) ? std::optional(analysis::problem_of(problem.record)) : std::nullopt;
    if (!game) tally[Group::unread].push_back(problem.number);
    if (!game || interrupted()) {
      json.write(json_line(game, {}, problem.record.result()));
      solved.write(pdn::to_pdn(problem.record));
      continue;
    }
    engine.set_game(*game);
    const Solution solution = engine.solve(request.limits, interrupted);
    const Group group = group_of(solution.verdict, game->position().side, problem.record.result());
    tally[group].push_back(problem.number);
    report << report_of(problem, game->position(), solution, group) << (problems.size() > 1 ? "\n" : "") << std::flush;
    json.write(json_line(game, solution, problem.record.result()));
    solved.write(pdn::to_pdn(analysis::with_proof(problem.record, solution)));
    for (const std::string& fault : engine.take_faults()) {
      std::cerr << fault << '\n';
      had_faults = true;
    }
  }
  json.commit();
  solved.commit();
  if (!(report << (problems.size() > 1 ? tally_text(tally) : "") << std::flush))
    throw Error("cannot write to standard output");
  if (interrupted()) throw Error("interrupted; the problems that were not reached are written as they were");
  return had_faults ? 1 : 0;
}

}  // namespace damier
