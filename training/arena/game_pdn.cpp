#include "training/arena/game_pdn.hpp"

#include <ctime>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "training/arena/time_control.hpp"

namespace damier::arena {
namespace {

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 16> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y.%m.%d", localtime_r(&now, &local))};
}

std::string score_in_men(Score score) {
  const char sign = score < 0 ? '-' : '+';
  if (counts_plies(score)) return fmt::format("{}M{}", sign, std::abs(moves_to_end(score)));
  return sign + fmt::format("{:.2f}", std::abs(score) / 100.0);
}

// "+0.25/12 0.050s". An engine that gives no score, as a plug-in cannot, is quoted instead.
std::string comment_on(const Answer& answer) {
  const std::string time = fmt::format("{:.3f}", Seconds(answer.time).count()) + 's';
  if (!answer.score) return answer.remark.empty() ? time : fmt::format("{} {}", time, answer.remark);
  return fmt::format("{}{} {}", score_in_men(*answer.score), answer.depth ? fmt::format("/{}", *answer.depth) : "",
                     time);
}

}  // namespace

std::string game_pdn(const MatchSettings& settings, const Fixture& fixture, const RefereedGame& game) {
  pdn::Record record = pdn::record_of(game.game);
  std::array<Seconds, 2> used{};
  for (std::size_t answer = 0; answer < game.answers.size(); ++answer) {
    record.line.plies[game.opening_plies() + answer].comments.push_back(comment_on(game.answers[answer]));
    used[index(game.mover_of(answer))] += game.answers[answer].time;
  }
  record.set_tag("Event", settings.event);
  record.set_tag("Date", today());
  record.set_tag("Round", fmt::format("{}", fixture.number + 1));
  for (const Colour colour : {Colour::black, Colour::white})
    record.set_tag(colour_name(colour), settings.entrants[fixture.entrant(colour)].name);
  record.set_result(game.result);
  record.set_tag("Termination", game.termination());
  if (game.opening_plies() > 0) record.set_tag("Opening", to_text(game.game.moves().first(game.opening_plies())));
  record.set_tag("PlyCount", fmt::format("{}", game.game.moves().size()));
  for (const Colour colour : {Colour::black, Colour::white}) {
    record.set_tag(fmt::format("{}Limit", colour_name(colour)),
                   limit_text(settings.entrants[fixture.entrant(colour)].limits));
    record.set_tag(fmt::format("{}Seconds", colour_name(colour)), fmt::format("{:.3f}", used[index(colour)].count()));
  }
  return pdn::to_pdn(record);
}

}  // namespace damier::arena
