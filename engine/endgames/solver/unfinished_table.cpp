#include "engine/endgames/solver/unfinished_table.hpp"

#include <algorithm>

#include "engine/storage/paths.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxHeadBytes = 1 << 16;
constexpr std::size_t kBytesACopy = 1 << 24;

}  // namespace

UnfinishedTable::UnfinishedTable(const Slice& slice, const Path& folder)
    : slice_(slice),
      table_(folder / table_file_name(slice)),
      head_(with_suffix(table_, ".head")),
      sections_(with_suffix(table_, ".sections")) {}

TableFile UnfinishedTable::open() const {
  return TableFile::unfinished(slice_, read_file(head_, kMaxHeadBytes), sections_);
}

std::uint64_t UnfinishedTable::positions_solved(TableLayout layout) const try {
  const TableFile earlier = open();
  return earlier.layout() == layout ? earlier.counts().positions() : 0;
} catch (const Error&) {
  return 0;
}

std::optional<std::string> UnfinishedTable::begin(TableLayout layout) const {
  std::optional<std::string> damage;
  try {
    const TableFile earlier = open();
    earlier.check_every_page();
    if (earlier.layout() == layout) {
      std::filesystem::resize_file(sections_, earlier.size() - earlier.sections().front().start);
      return std::nullopt;
    }
  } catch (const Error& error) {
    if (std::error_code ignored; std::filesystem::exists(head_, ignored)) damage = error.what();
  }
  replace_file(head_, table_head_bytes(slice_, layout, {}, {}));
  replace_file(sections_, "");
  return damage;
}

void UnfinishedTable::extend(std::span<const SolvedSubslice> solved) const {
  const TableFile earlier = open();
  OutcomeCounts counts = earlier.counts();
  std::vector<std::uint32_t> lengths;
  std::string growth;
  for (const TableFile::Section& section : earlier.sections()) {
    if (section.length > 0) {
      lengths.push_back(section.length);
      continue;
    }
    const auto next = std::ranges::find(solved, section.subslice, &SolvedSubslice::subslice);
    if (next == solved.end()) break;
    const std::string bytes = section_bytes(next->pages);
    lengths.push_back(static_cast<std::uint32_t>(bytes.size()));
    counts += next->counts;
    growth += bytes;
  }
  append_to_file(sections_, growth);

  const std::string head = table_head_bytes(slice_, earlier.layout(), counts, lengths);
  if (lengths.size() < earlier.sections().size()) return replace_file(head_, head);
  require_all_positions(slice_, counts);

  OutputFile table(table_);
  table.write(head);
  File sections = naming_file(sections_, [&] { return File(sections_, File::Mode::read); });
  const auto read_on = [&] { return naming_file(sections_, [&] { return sections.read(kBytesACopy); }); };
  for (std::string bytes = read_on(); !bytes.empty(); bytes = read_on()) table.write(bytes);
  table.commit();
}

void UnfinishedTable::remove() const {
  for (const Path& file : {sections_, head_}) {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
    remove_temporaries_for(file);
  }
}

}  // namespace damier
