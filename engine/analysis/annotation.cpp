#include "engine/analysis/annotation.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/notation/fen.hpp"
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

// Always from Black's side, so that the scores of a game can be read as one curve.
std::string score_comment(Score score, Colour mover) {
  return fmt::format("[%eval {}]", score_text(mover == Colour::black ? score : -score));
}

bool is_score_comment(std::string_view comment) {
  return comment.starts_with("[%eval ") && comment.find(']') == comment.size() - 1;
}

std::string summary_opening(Colour colour) { return fmt::format("{} had ", colour_name(colour)); }

bool is_summary(std::string_view comment) {
  const std::size_t figure = comment.rfind(", average loss ");
  return (comment.starts_with(summary_opening(Colour::black)) || comment.starts_with(summary_opening(Colour::white))) &&
         figure != comment.npos && to_real(comment.substr(comment.rfind(' ') + 1));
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

// The wording of a variation that is just as we wrote it. One that the owner has added to is the owner's.
const Wording* wording_of(const pdn::Line& line) {
  if (line.plies.empty() || line.plies.back().comments.empty()) return nullptr;
  const std::string& score = line.plies.back().comments.front();
  std::vector<Move> moves;
  for (const pdn::Ply& ply : line.plies) moves.push_back(ply.move);
  for (const Wording& wording : kWordings)
    if (is_score_comment(score) && line == variation_of(moves, wording, score)) return &wording;
  return nullptr;
}

void remove_analysis(pdn::Line& line) {
  std::erase_if(line.preface, is_summary);
  for (pdn::Ply& ply : line.plies) {
    std::erase_if(ply.comments, is_score_comment);
    std::erase_if(ply.variations, [&](const pdn::Line& variation) {
      const Wording* const wording = wording_of(variation);
      if (wording != nullptr && wording->mark == ply.mark) ply.mark.clear();
      return wording != nullptr;
    });
  }
}

void annotate(pdn::Ply& ply, const MoveAnalysis& analysed) {
  ply.comments.push_back(score_comment(analysed.score, analysed.mover));
  for (const SearchInfo& better : analysed.alternatives) {
    const Grade grade = grade_of(better.score, analysed.score);
    if (grade == Grade::sound) break;
    const Wording& wording = kWordings[is_marked(ply) ? 0 : static_cast<std::size_t>(grade)];
    ply.mark += wording.mark;
    ply.variations.push_back(variation_of(better.line, wording, score_comment(better.score, analysed.mover)));
  }
}

}  // namespace

std::string score_text(Score score) {
  if (counts_plies(score)) return fmt::format("{}{}", score < 0 ? "#-" : "#", std::abs(moves_to_end(score)));
  if (is_decisive(score)) return score > 0 ? "won" : "lost";
  return fmt::format("{}{:.2f}", score > 0 ? "+" : "", score / 100.0);
}

std::string score_in_words(Score score) {
  if (!is_decisive(score)) return score_text(score);
  return fmt::format("{}{}", score > 0 ? "you win" : "you lose",
                     counts_plies(score) ? fmt::format(" in {}", std::abs(moves_to_end(score))) : "");
}

pdn::Record annotated(pdn::Record record, std::span<const MoveAnalysis> analyses) {
  if (analyses.empty()) return record;
  const std::string_view earlier = record.tag(kAnalysisTag);
  if (earlier.starts_with("Damier")) remove_analysis(record.line);
  if (earlier.starts_with("Damier") || earlier.empty()) record.set_tag(kAnalysisTag, kEngineName);

  std::array<Summary, 2> summaries;
  for (std::size_t ply = 0; ply < analyses.size(); ++ply) {
    annotate(record.line.plies[ply], analyses[ply]);
    summaries[index(analyses[ply].mover)].add(analyses[ply]);
  }
  for (const Colour colour : {Colour::black, Colour::white})
    record.line.preface.push_back(summary_opening(colour) + summary_text(summaries[index(colour)]));
  return record;
}

}  // namespace damier::analysis
