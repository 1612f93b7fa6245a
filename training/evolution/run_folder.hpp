#pragma once

#include <cstdint>
#include <ostream>
#include <set>

#include "engine/storage/write_lock.hpp"
#include "training/evolution/checkpoint.hpp"

namespace damier {

// A run folder, held by this process alone. A generation counts once the checkpoint says so: that is written last, and
// going on from it drops whatever the run wrote after it.
class RunFolder {
 public:
  // A new run's folder is made, or else must be empty.
  enum class Use { new_run, old_run };
  RunFolder(const Path& folder, Use use);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;

  // Whether a new run may have it.
  [[nodiscard]] static bool holds_nothing(const Path& folder);

  // Puts the folder as it was at this checkpoint, and saves it. Warns of each log that has lost lines.
  void begin_at(Checkpoint& checkpoint, std::ostream& warnings);
  // Adds a generation and the file of its champion, after which the run is at this checkpoint.
  void add(const GenerationRecord& record, std::string_view champion, Checkpoint& checkpoint);

 private:
  RunPaths paths_;
  WriteLock lock_;
};

// Runs that differ in their seed alone, each in a folder seed-N of one parent folder.
using Seeds = std::set<std::uint64_t>;

// Reads "1-5" or "1,3,7-9". Throws an Error for anything else, and for more than 1,000.
[[nodiscard]] Seeds parse_seeds(std::string_view text);

[[nodiscard]] Path seed_folder(const Path& parent, std::uint64_t seed);
// Those that have a folder there. A folder that is a run itself has none.
[[nodiscard]] Seeds seeds_in(const Path& parent);
// Throws an Error that names a seed's folder, if this is a folder of seeds.
void require_single_run(const Path& folder);

}  // namespace damier
