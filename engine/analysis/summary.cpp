#include "engine/analysis/summary.hpp"

#include <algorithm>

#include "engine/notation/fen.hpp"
#include "engine/support/text.hpp"

namespace damier::analysis {
namespace {

// One lost game would otherwise outweigh all other moves.
constexpr Score kLargestCountedLead = 300;

Score counted(Score score) { return std::clamp(score, -kLargestCountedLead, kLargestCountedLead); }

std::string count_text(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string table_row(const std::array<std::string, 5>& figures, std::string_view player) {
  constexpr std::size_t kColumnWidth = 13;
  std::string row;
  for (const std::string& figure : figures) row += fmt::format("{:>{}}", figure, row.empty() ? 7 : kColumnWidth);
  return fmt::format("{}  {}\n", row, player);
}

}  // namespace

void Summary::add(const Judgement& judgement) {
  if (!judgement.had_choice) return;
  ++choices;
  ++by_grade[static_cast<std::size_t>(judgement.grade())];
  total_loss += counted(judgement.best_score()) - counted(judgement.score);
}

double Summary::average_loss() const {
  return choices == 0 ? 0 : static_cast<double>(total_loss) / 100 / static_cast<double>(choices);
}

std::string player_name(const pdn::Record& record, Colour colour) {
  std::string name(trim(record.tag(colour_name(colour))));
  // It goes to a terminal, which would act on an escape character.
  std::ranges::replace_if(
      name, [](unsigned char letter) { return letter < ' '; }, ' ');
  return name.empty() || name == "?" ? fmt::format("{}", colour_name(colour)) : name;
}

std::string summary_text(const Summary& summary) {
  return fmt::format("{}, {}, {}, {}, average loss {:.2f}", count_text(summary.choices, "choice", "choices"),
                     count_text(summary.count(Grade::blunder), "blunder", "blunders"),
                     count_text(summary.count(Grade::mistake), "mistake", "mistakes"),
                     count_text(summary.count(Grade::inaccuracy), "inaccuracy", "inaccuracies"),
                     summary.average_loss());
}

std::string summary_table(const std::map<std::string, Summary>& players) {
  std::string table = table_row({"Choices", "Blunders", "Mistakes", "Inaccuracies", "Average loss"}, "Player");
  for (const auto& [name, summary] : players)
    table +=
        table_row({fmt::format("{}", summary.choices), fmt::format("{}", summary.count(Grade::blunder)),
                   fmt::format("{}", summary.count(Grade::mistake)),
                   fmt::format("{}", summary.count(Grade::inaccuracy)), fmt::format("{:.2f}", summary.average_loss())},
                  name);
  return table;
}

}  // namespace damier::analysis
