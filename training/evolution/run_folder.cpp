#include "training/evolution/run_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <limits>
#include <system_error>

namespace damier {
namespace {

namespace fs = std::filesystem;

struct Log {
  Path path;
  std::string_view end_of_entry;
};

std::array<Log, 3> logs_of(const RunPaths& paths) {
  return {{{paths.log(), "\n"}, {paths.standings(), "\n"}, {paths.games(), "\n\n"}}};
}

// Cuts a log to that length or, if someone has shortened it, to its last whole entry. Returns the new length.
std::uint64_t cut_back(const Log& log, std::uint64_t length) {
  append_to_file(log.path, "");
  std::error_code error;
  if (fs::file_size(log.path, error) < length) {
    const std::size_t last = read_file(log.path, length).rfind(log.end_of_entry);
    length = last == std::string::npos ? 0 : last + log.end_of_entry.size();
  }
  fs::resize_file(log.path, length, error);
  if (error) throw Error("{}: cannot write: {}", log.path.string(), error.message());
  return length;
}

std::string settings_text(const Checkpoint& checkpoint) {
  std::string text = fmt::format(
      "{}, which uses the {} kernel.\n# --config reads this file for a new run; --resume reads the checkpoint's "
      "copy.\n",
      kSettingsHeading, checkpoint.kernel);
  for (const KeyValue& fact : checkpoint.settings.facts()) text += fmt::format("{} = {}\n", fact.name, fact.value);
  return text;
}

}  // namespace

// A run that was killed while it wrote its first checkpoint has nothing to lose.
bool RunFolder::holds_nothing(const Path& folder) {
  const Path leftover = RunPaths{folder}.checkpoint() += ".tmp";
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error))
    if (entry.path() != leftover) return false;
  return !error || error == std::errc::no_such_file_or_directory;
}

RunFolder::RunFolder(const Path& folder, Use use) : paths_{folder} {
  if (use == Use::new_run) make_folder(folder);
  lock_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ < 0)
    throw Error("{}: cannot open: {}", paths_.checkpoint().string(), std::generic_category().message(errno));
  // A file system without locks is no reason to refuse.
  const bool taken = flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (!taken && (use == Use::old_run || holds_nothing(folder))) return;
  close(lock_);
  if (taken) throw Error("{}: another run is using this folder", folder.string());
  throw Error("{}: the folder is not empty; add --resume to go on with its run, or choose another --out",
              folder.string());
}

RunFolder::~RunFolder() { close(lock_); }

std::vector<std::string> RunFolder::begin_at(Checkpoint& checkpoint) {
  if (checkpoint.generation == 0) replace_file(paths_.checkpoint(), encode_checkpoint(checkpoint));
  std::vector<std::string> warnings;
  auto* length = checkpoint.log_bytes.begin();
  for (const Log& log : logs_of(paths_)) {
    const std::uint64_t kept = cut_back(log, *length);
    if (kept < *length) warnings.push_back(log.path.string() + " has lost its end; the run goes on after the gap");
    *length++ = kept;
  }
  const Path unfinished = paths_.champion(checkpoint.generation + 1);
  make_folder(unfinished.parent_path());
  std::error_code ignored;
  fs::remove(unfinished, ignored);
  if (!checkpoint.champion.empty()) replace_file(paths_.best(), checkpoint.champion);
  replace_file(paths_.settings(), settings_text(checkpoint));
  replace_file(paths_.checkpoint(), encode_checkpoint(checkpoint));
  return warnings;
}

void RunFolder::add(const GenerationRecord& record, Checkpoint& checkpoint) {
  replace_file(paths_.champion(record.number), checkpoint.champion);
  const std::array entries{log_line(record), standings_line(record),
                           sample_of_games(record, checkpoint.settings.sample_games)};
  // The log comes last, so that whoever sees a generation there finds the rest of it.
  const std::array logs = logs_of(paths_);
  replace_file(paths_.best(), checkpoint.champion);
  for (std::size_t log = logs.size(); log-- > 0;) {
    append_to_file(logs[log].path, entries[log]);
    checkpoint.log_bytes[log] += entries[log].size();
  }
  replace_file(paths_.checkpoint(), encode_checkpoint(checkpoint));
}

namespace {

constexpr std::string_view kPrefix = "seed-";

}  // namespace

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

Path seed_folder(const Path& parent, std::uint64_t seed) { return parent / fmt::format("{}{}", kPrefix, seed); }

Seeds seeds_in(const Path& parent) {
  Seeds seeds;
  std::error_code ignored;
  if (std::filesystem::exists(RunPaths{parent}.checkpoint(), ignored)) return seeds;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    const std::string name = entry.path().filename().string();
    const auto seed = name.starts_with(kPrefix) ? to_integer(name.substr(kPrefix.size())) : std::nullopt;
    if (seed && *seed >= 0 && name == fmt::format("{}{}", kPrefix, *seed) && entry.is_directory(ignored))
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
