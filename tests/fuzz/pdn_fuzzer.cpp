#include "engine/notation/pdn/reader.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace damier {
namespace {

// Whatever was read, what we write of it is one faultless game with the same moves, which rewriting does not change.
void check_rewritten(const pdn::Record& record) {
  const std::string text = pdn::to_pdn(record);
  pdn::Reader reader("rewritten", text);
  const std::optional<pdn::Entry> entry = reader.next();
  require(entry && !reader.next() && !reader.note(), "a game is written as one game", text);
  require(entry->errors.empty(), "what is written has no error", join(entry->errors, "\n") + '\n' + text);
  require(entry->record.line.plies.size() == record.line.plies.size() &&
              entry->record.game().position() == record.game().position(),
          "the moves survive a round trip", text);
  const std::string again = pdn::to_pdn(entry->record);
  require(again == text, "clean text comes back unchanged", text + again);
}

}  // namespace

void fuzz(std::string_view input) {
  std::vector<pdn::Record> records;
  accepts([&] {
    pdn::Reader reader("input", input);
    while (auto entry = reader.next()) records.push_back(std::move(entry->record));
  });
  for (const pdn::Record& record : records) check_rewritten(record);
}

}  // namespace damier
