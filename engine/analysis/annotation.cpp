#include "engine/analysis/annotation.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/analysis/phrases.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"

namespace damier::analysis {
namespace {

constexpr std::string_view kAnalysisTag = "Analysis";
constexpr std::size_t kMaxVariationPlies = 8;

struct Wording {
  std::string_view mark, preface;
};
// By grade. The first is for a move that keeps its owner's mark.
constexpr std::array<Wording, 4> kWordings{
    {{"", "Better:"}, {"?!", "An inaccuracy. Better:"}, {"?", "A mistake. Better:"}, {"??", "A blunder. Better:"}}};

// Each is both how a phrase is written and how a later analysis knows it. So one that is reworded must stay known.
constexpr std::string_view kEval = "[%eval {}]", kLevel = "Level: {}% draw.", kAhead = "{} is {}: {}% win, {}% draw.",
                           kForcedWin = "{} wins by force.", kWinByTables = "{} wins, by the endgame tables.",
                           kDrawByTables = "A draw, by the endgame tables.", kLosingMove = "This move lost the game.",
                           kLostAt = "{} lost the game at move {}, {}.",
                           kSummary = "{} had {} {}, {} {}, {} {}, {} {}, average loss {}",
                           kSolutionStart = "The best line follows.", kSolutionEnd = "End of the best line.";
// A move has one score, whoever wrote the last one: programs that draw a graph read the first that they find.
constexpr std::string_view kEvalCommand = "eval";
constexpr std::array kVerdicts{kLevel, kAhead, kForcedWin, kWinByTables, kDrawByTables};

constexpr int kMaxLevelLead = 200;        // In the chance of a win over that of a loss.
constexpr Score kTableWinAsEval = 10000;  // Above any evaluation, and still a number for programs that draw a graph.

std::string in_men(Score score) { return fmt::format("{}{:.2f}", score > 0 ? "+" : "", score / 100.0); }

// The number is always from Black's side, so that the scores of a game can be read as one curve.
std::string score_comment(Score score, const Position& position, const WdlModel& wdl, bool is_known) {
  const Score shown = counts_plies(score) ? score : std::clamp(score, -kTableWinAsEval, kTableWinAsEval);
  const Score for_black = position.side == Colour::black ? shown : -shown;
  const std::string number = counts_plies(score) ? score_text(for_black) : in_men(for_black);
  return fmt::format(kEval, number) + " " + verdict_text(score, position, wdl, is_known);
}

// Of a score comment with that text before and after it. Stored games also have it without a verdict.
std::vector<std::string> score_forms(std::string_view before, std::initializer_list<std::string_view> endings) {
  std::vector<std::string> forms;
  for (const std::string_view ending : endings) {
    const auto add = [&](std::string_view verdict) {
      forms.push_back(join(split_words(join(std::array{before, kEval, verdict, ending}, " ")), " "));
    };
    std::ranges::for_each(kVerdicts, add);
    add("");
  }
  return forms;
}

const std::vector<std::string>& move_score_forms() {
  static const std::vector<std::string> forms = score_forms("", {kLosingMove, ""});
  return forms;
}

// Glyphs 1 to 6 stand for the marks ! ? !! ?? !? ?!
bool is_marked(const pdn::Ply& ply) {
  return !ply.mark.empty() || std::ranges::any_of(ply.glyphs, [](int glyph) { return glyph >= 1 && glyph <= 6; });
}

pdn::Line variation_of(std::span<const Move> moves, const Wording& wording, std::string score) {
  pdn::Line line = pdn::line_of(moves.first(std::min(moves.size(), kMaxVariationPlies)));
  line.preface.emplace_back(wording.preface);
  line.add_comment(std::move(score));
  return line;
}

std::vector<Move> moves_of(const pdn::Line& line) {
  std::vector<Move> moves;
  moves.reserve(line.plies.size());
  for (const pdn::Ply& ply : line.plies) moves.push_back(ply.move);
  return moves;
}

// The wording of a variation that is just as we wrote it. One that the owner has added to is the owner's.
const Wording* wording_of(const pdn::Line& line) {
  if (line.plies.empty() || line.plies.back().comments.empty()) return nullptr;
  const std::string& score = line.plies.back().comments.front();
  for (const Wording& wording : kWordings)
    if (line == variation_of(moves_of(line), wording, score) && is_only_phrase(score, move_score_forms()))
      return &wording;
  return nullptr;
}

std::vector<pdn::Ply> solution_plies(std::span<const Move> moves) {
  pdn::Line line = pdn::line_of(moves);
  line.add_comment(std::string(kSolutionEnd));
  return std::move(line.plies);
}

// Takes out what an earlier analysis wrote, and signs the record unless another program has.
void begin_analysis(pdn::Record& record) {
  std::vector<std::string> summaries = score_forms(kSolutionStart, {""});
  // A person may name the losing move in the same words, so those are ours only right after a summary.
  for (const Colour loser : {Colour::black, Colour::white})
    summaries.push_back(fmt::format("{}. {}", kSummary, fmt::format(kLostAt, colour_name(loser), "{}", "{}")));
  summaries.insert(summaries.end(), {std::string(kSummary) + ".", std::string(kSummary)});
  const bool is_signed = record.tag(kAnalysisTag).starts_with("Damier");
  if (is_signed || record.tag(kAnalysisTag).empty()) record.set_tag(kAnalysisTag, kEngineName);
  bool was_analysed = is_signed;
  while (erase_last_phrase(record.line.preface, summaries)) was_analysed = true;
  if (!was_analysed) return;

  const std::array solution_end{std::string(kSolutionEnd)};
  for (pdn::Ply& ply : record.line.plies) {
    if (!erase_last_phrase(ply.comments, solution_end)) erase_last_phrase(ply.comments, move_score_forms());
    std::erase_if(ply.variations, [&](const pdn::Line& variation) {
      const Wording* const wording = wording_of(variation);
      if (wording != nullptr && wording->mark == ply.mark) ply.mark.clear();
      return wording != nullptr;
    });
  }
}

void annotate(pdn::Ply& ply, const MoveAnalysis& analysed, bool lost_the_game) {
  erase_commands(ply.comments, kEvalCommand);
  add_phrase(ply.comments, score_comment(analysed.score, analysed.position, analysed.wdl, analysed.is_known_draw));
  if (lost_the_game) add_phrase(ply.comments, kLosingMove);
  for (const SearchInfo& better : analysed.alternatives) {
    const Grade grade = grade_of(better.score, analysed.score, analysed.position, analysed.wdl);
    // The losing move gets its better line even if it was only the largest of many small slips.
    if (!std::exchange(lost_the_game, false) && grade == Grade::sound) break;
    const Wording& wording = kWordings[is_marked(ply) ? 0 : static_cast<std::size_t>(grade)];
    ply.mark += wording.mark;
    ply.variations.push_back(variation_of(
        better.line, wording, score_comment(better.score, analysed.position, analysed.wdl, better.is_from_tables)));
  }
}

}  // namespace

std::string score_text(Score score) {
  if (counts_plies(score)) return fmt::format("{}{}", score < 0 ? "#-" : "#", std::abs(moves_to_end(score)));
  if (is_decisive(score)) return score > 0 ? "won" : "lost";
  return in_men(score);
}

std::string verdict_text(Score score, const Position& position, const WdlModel& wdl, bool is_known) {
  if (is_known && score == kDraw) return std::string(kDrawByTables);
  const std::string_view leader = colour_name(score > 0 ? position.side : opponent(position.side));
  if (counts_plies(score)) return fmt::format(kForcedWin, leader);
  if (is_decisive(score)) return fmt::format(kWinByTables, leader);
  const Chances chances = wdl.chances(std::abs(score), position);
  const int win = (chances.win + 5) / 10, draw = (chances.win + chances.draw + 5) / 10 - win;
  if (chances.win - chances.loss <= kMaxLevelLead) return fmt::format(kLevel, draw);
  return fmt::format(kAhead, leader, chances.for_opponent().is_lost() ? "winning" : "better", win, draw);
}

bool is_verdict(std::string_view text) {
  static const std::vector<std::string> forms(kVerdicts.begin(), kVerdicts.end());
  return is_only_phrase(text, forms);
}

std::string chance_text(int thousandths) { return percent(static_cast<double>(thousandths) / Chances::kCertain); }

pdn::Record annotated(pdn::Record record, std::span<const MoveAnalysis> analyses) {
  if (analyses.empty()) return record;
  begin_analysis(record);

  const std::optional<std::size_t> lost_at = losing_ply(analyses, record.result());
  std::array<Summary, 2> summaries;
  std::string loss;
  for (std::size_t ply = 0, move_number = 1; ply < analyses.size(); ++ply) {
    const MoveAnalysis& analysed = analyses[ply];
    const Colour mover = analysed.position.side;
    annotate(record.line.plies[ply], analysed, ply == lost_at);
    summaries[index(mover)].add(analysed);
    if (ply == lost_at)
      loss = fmt::format(kLostAt, colour_name(mover), move_number, to_text(record.line.plies[ply].move));
    if (mover == Colour::white) ++move_number;
  }
  for (const Colour colour : {Colour::black, Colour::white})
    add_phrase(record.line.preface,
               fmt::format("{} had {}.", colour_name(colour), summary_text(summaries[index(colour)])));
  if (lost_at) add_phrase(record.line.preface, loss);
  return record;
}

bool is_problem(const pdn::Record& record) {
  return record.start != Position::start() && can_move(record.start) && !record.has_unknown_turn() &&
         record.line.plies == solution_plies(moves_of(record.line));
}

pdn::Record with_solution(pdn::Record record, const BestLine& solution) {
  begin_analysis(record);
  erase_commands(record.line.preface, kEvalCommand);
  add_phrase(record.line.preface,
             fmt::format("{} {}", kSolutionStart,
                         score_comment(solution.score, record.start, solution.wdl, solution.is_known_draw)));
  record.line.plies = solution_plies(solution.line);
  return record;
}

}  // namespace damier::analysis
