#include "training/evolution/run_folder.hpp"

#include <fstream>
#include <limits>
#include <system_error>

#include "engine/notation/pdn/writer.hpp"
#include "engine/storage/paths.hpp"
#include "engine/storage/settings_file.hpp"

namespace damier {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSeedPrefix = "seed-";
constexpr std::size_t kMaxSeeds = 1000;

std::array<Path, 3> logs_of(const RunPaths& paths) { return {paths.log(), paths.standings(), paths.games()}; }

bool is_pdn_log(const Path& log) { return log.extension() == ".pdn"; }

// Whether the text is nothing but the log's entries for later generations. The last of them may be cut short.
bool holds_only_later_entries(const Path& log, std::string_view text, int generation) {
  const std::string_view start = is_pdn_log(log) ? "[Event \"Generation " : "{\"generation\":";
  const std::string_view boundary = is_pdn_log(log) ? "\n\n[" : "\n{";
  text = text.substr(0, text.find('\0'));  // A power cut can leave zeros.
  while (!start.starts_with(text)) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    const std::size_t digits = text.find_first_not_of("0123456789");
    if (digits != text.npos && to_integer(text.substr(0, digits)).value_or(0) <= generation) return false;
    const std::size_t next = text.find(boundary);
    text = next == text.npos ? "" : text.substr(next + boundary.size() - 1);
  }
  return true;
}

std::string bytes_from(const Path& path, std::uint64_t offset) {
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(offset));
  return {std::istreambuf_iterator<char>(file), {}};
}

// Drops what the run wrote to a log after the checkpoint that knew it with that length. A log that someone else has
// changed keeps its contents, but for a broken last line of JSON. Returns the new length.
std::uint64_t cut_back(const Path& log, std::uint64_t length, int generation) {
  append_to_file(log, "");
  std::error_code unknown;
  if (fs::file_size(log, unknown) >= length && holds_only_later_entries(log, bytes_from(log, length), generation)) {
    truncate_file(log, length);
    return length;
  }
  const std::string text = bytes_from(log, 0);
  if (!is_pdn_log(log)) {
    length = text.rfind('\n') + 1;
    truncate_file(log, length);
    return length;
  }
  const std::string separator = pdn::separator_after(text);
  append_to_file(log, separator);
  return text.size() + separator.size();
}

std::string settings_text(const Checkpoint& checkpoint) {
  std::string text = fmt::format(
      "# The settings of this run, which uses the {} kernel.\n"
      "# --config reads this file for a new run; --resume reads the checkpoint's copy.\n",
      checkpoint.kernel);
  for (const KeyValue& fact : checkpoint.settings.facts())
    text += fmt::format("{} = {}\n", fact.name, to_setting_value(fact.value));
  return text;
}

WriteLock lock_on_run(const Path& folder) try { return WriteLock(folder); } catch (const Error&) {
  throw Error("{}: another run is using this folder", folder.string());
}

}  // namespace

// A run that was killed while it wrote its first checkpoint has nothing to lose.
bool RunFolder::holds_nothing(const Path& folder) {
  const Path checkpoint = RunPaths{folder}.checkpoint();
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error))
    if (!is_temporary_for(checkpoint, entry.path()) && entry.path().filename() != WriteLock::kSuffix) return false;
  return !error || error == std::errc::no_such_file_or_directory;
}

RunFolder::RunFolder(const Path& folder, Use use) : paths_{folder} {
  if (use == Use::new_run) make_folder(folder);
  if (std::error_code unknown; fs::is_directory(folder, unknown)) lock_ = lock_on_run(folder);
  if (use == Use::new_run && !holds_nothing(folder))
    throw Error("{}: the folder is not empty; add --resume to go on with its run, or choose another --out",
                folder.string());
}

void RunFolder::begin_at(Checkpoint& checkpoint, std::ostream& warnings) {
  const Path unfinished = paths_.champion(checkpoint.generation + 1);
  for (const Path& file : {paths_.checkpoint(), paths_.best(), paths_.settings(), unfinished})
    remove_temporaries_for(file);
  if (checkpoint.generation == 0) replace_file(paths_.checkpoint(), encode_checkpoint(checkpoint));
  auto* length = checkpoint.log_bytes.begin();
  for (const Path& log : logs_of(paths_)) {
    const std::uint64_t kept = cut_back(log, *length, checkpoint.generation);
    if (kept < *length)
      warnings << fmt::format("warning: {} has lost its end; the run goes on after the gap\n", log.string());
    *length++ = kept;
  }
  make_folder(unfinished.parent_path());
  std::error_code ignored;
  fs::remove(unfinished, ignored);
  if (!checkpoint.best.empty()) replace_file(paths_.best(), checkpoint.best);
  replace_file(paths_.settings(), settings_text(checkpoint));
  replace_file(paths_.checkpoint(), encode_checkpoint(checkpoint));
}

void RunFolder::add(const GenerationRecord& record, std::string_view champion, Checkpoint& checkpoint) {
  replace_file(paths_.champion(record.number), champion);
  const std::array entries{log_line(record), standings_line(record),
                           sample_of_games(record, checkpoint.settings.sample_games)};
  // The log comes last, so that whoever sees a generation there finds the rest of it.
  const std::array logs = logs_of(paths_);
  if (record.is_best) replace_file(paths_.best(), checkpoint.best);
  for (std::size_t log = logs.size(); log-- > 0;) {
    append_to_file(logs[log], entries[log]);
    checkpoint.log_bytes[log] += entries[log].size();
  }
  replace_file(paths_.checkpoint(), encode_checkpoint(checkpoint));
}

Seeds parse_seeds(std::string_view text) {
  const auto seed = [](std::string_view word) {
    return static_cast<std::uint64_t>(
        parse_integer("a seed of --seeds", trim(word), 0, std::numeric_limits<std::int64_t>::max()));
  };
  Seeds seeds;
  for (const std::string_view range : split(text, ',')) {
    const std::vector<std::string_view> ends = split(range, '-');
    if (ends.size() > 2 || seed(ends.front()) > seed(ends.back()))
      throw Error("--seeds takes numbers and rising ranges, as in 1,3,7-9, not {}", in_quotes(range));
    for (std::uint64_t each = seed(ends.front()), last = seed(ends.back()); each <= last; ++each) {
      seeds.insert(each);
      if (seeds.size() > kMaxSeeds) throw Error("--seeds names more than the limit of {}", kMaxSeeds);
    }
  }
  return seeds;
}

Path seed_folder(const Path& parent, std::uint64_t seed) { return parent / fmt::format("{}{}", kSeedPrefix, seed); }

Seeds seeds_in(const Path& parent) {
  Seeds seeds;
  std::error_code ignored;
  if (std::filesystem::exists(RunPaths{parent}.checkpoint(), ignored)) return seeds;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    const std::string name = entry.path().filename().string();
    const auto seed = name.starts_with(kSeedPrefix) ? to_integer(name.substr(kSeedPrefix.size())) : std::nullopt;
    if (seed && *seed >= 0 && name == fmt::format("{}{}", kSeedPrefix, *seed) && entry.is_directory(ignored))
      seeds.insert(*seed);
  }
  return seeds;
}

void require_single_run(const Path& folder) {
  if (const Seeds seeds = seeds_in(folder); !seeds.empty())
    throw Error("{} holds several seeds; name one, such as {}", folder.string(),
                seed_folder(folder, *seeds.begin()).string());
}

}  // namespace damier
