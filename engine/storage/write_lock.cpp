#include "engine/storage/write_lock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#endif

#include "engine/storage/paths.hpp"

namespace damier {
namespace {

// Nothing if another program has the lock, and a null pointer if there is none to be had.
using Attempt = std::optional<std::shared_ptr<void>>;

#ifdef _WIN32
Attempt lock_contents(const Path&) { return nullptr; }

Attempt lock_name(const Path& lock_file) {
  const int number =
      _wsopen(lock_file.c_str(), _O_CREAT | _O_RDWR | _O_TEMPORARY | _O_NOINHERIT, _SH_DENYRW, _S_IWRITE);
  if (std::error_code unknown; number < 0)
    return errno == EACCES && std::filesystem::exists(lock_file, unknown) ? Attempt() : Attempt(nullptr);
  return std::shared_ptr<void>(nullptr, [number](void*) { _close(number); });
}
#else
bool is_taken(int number) { return flock(number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; }

// This one also holds against a hard link.
Attempt lock_contents(const Path& path) {
  const int number = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (number < 0) return nullptr;
  std::shared_ptr<void> lock(nullptr, [number](void*) { close(number); });
  return is_taken(number) ? Attempt() : Attempt(std::move(lock));
}

// The last holder may have removed the file after we opened it. NFS then shows it as stale, or under another name.
bool still_has_name(int number, const Path& name) {
  struct stat opened {
  }, named{};
  return fstat(number, &opened) == 0 && stat(name.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

Attempt lock_name(const Path& lock_file) {
  for (;;) {
    const int number = open(lock_file.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (number < 0) return nullptr;
    const bool taken = is_taken(number);
    if (!taken && still_has_name(number, lock_file))
      return std::shared_ptr<void>(nullptr, [number, lock_file](void*) {
        unlink(lock_file.c_str());
        close(number);
      });
    close(number);
    if (taken) return std::nullopt;
  }
}
#endif

}  // namespace

WriteLock::WriteLock(const Path& path, Milliseconds wait) {
  const Path target = link_target(path);
  std::error_code unknown;
  const Path lock_file =
      std::filesystem::is_directory(target, unknown) ? target / kSuffix : with_suffix(target, kSuffix);
  for (const Stopwatch watch;; std::this_thread::sleep_for(Milliseconds(10))) {
    const Attempt name = lock_name(lock_file), contents = name ? lock_contents(target) : std::nullopt;
    if (contents) {
      held_ = {*contents, *name};
      return;
    }
    if (watch.elapsed() >= wait) throw Error("{}: another program is writing to it", path.string());
  }
}

}  // namespace damier
