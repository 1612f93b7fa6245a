#pragma once

#include <vector>

#include "engine/storage/files.hpp"
#include "engine/support/system.hpp"

namespace damier {

// Keeps other programs of ours from writing a file or a folder, until it is destroyed or the process ends in any way.
// The lock is on an empty file: NAME.damier-lock beside a file, which is replaced by renaming, and .damier-lock in a
// folder, since NFS passes on only the locks of regular files. A file system without locks is no reason to refuse.
class WriteLock {
 public:
  WriteLock() = default;
  // A folder must exist, and a file need not. Throws an Error that names it, if it is still taken after `wait`.
  explicit WriteLock(const Path& path, Milliseconds wait = {});

  static constexpr std::string_view kSuffix = ".damier-lock";

 private:
  std::vector<std::shared_ptr<void>> held_;  // Each closes a descriptor, and so lets go of its lock.
};

}  // namespace damier
