#include "engine/storage/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#endif

namespace damier {
namespace {

[[noreturn]] void fail_to(std::string_view action) {
  throw Error("cannot {}: {}", action, std::generic_category().message(errno));
}

#ifdef _WIN32
std::FILE* open_stream(const Path& path, const char* mode) { return _wfopen(path.c_str(), Path(mode).c_str()); }
bool sync_stream(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
void sync_folder_of(const Path&) {}
#else
std::FILE* open_stream(const Path& path, const char* mode) { return std::fopen(path.c_str(), mode); }

// Pipes and terminals have nothing to sync, and say so with EINVAL.
bool sync_stream(std::FILE* stream) { return fsync(fileno(stream)) == 0 || errno == EINVAL; }

// Makes a rename outlast a power cut. Some file systems cannot, and the file itself is safe by now.
void sync_folder_of(const Path& path) {
  const int folder = open(path.has_parent_path() ? path.parent_path().c_str() : ".", O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}
#endif

const char* mode_text(File::Mode mode) {
  return mode == File::Mode::read ? "rb" : mode == File::Mode::write ? "wb" : "ab";
}

void write_and_sync(const Path& path, File::Mode mode, std::string_view bytes) {
  File file(path, mode);
  file.write(bytes);
  file.sync();
}

}  // namespace

File::File(const Path& path, Mode mode) : stream_(open_stream(path, mode_text(mode)), &std::fclose) {
  if (!stream_) fail_to(mode == Mode::read ? "open" : "write");
}

std::string File::read(std::size_t count) {
  constexpr std::size_t kChunk = 1 << 16;
  std::string bytes;
  while (bytes.size() < count && !std::feof(stream_.get())) {
    const std::size_t had = bytes.size();
    bytes.resize(had + std::min(kChunk, count - had));
    bytes.resize(had + std::fread(bytes.data() + had, 1, bytes.size() - had, stream_.get()));
    if (std::ferror(stream_.get())) fail_to("read");
  }
  return bytes;
}

void File::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) fail_to("write");
}

void File::sync() {
  if (std::fflush(stream_.get()) != 0 || !sync_stream(stream_.get())) fail_to("write");
}

std::string read_file(const Path& path, std::size_t max_bytes) {
  return naming_file(path, [&] {
    std::string bytes = File(path, File::Mode::read).read(max_bytes + 1);
    if (bytes.size() > max_bytes) throw Error("larger than the limit of {} bytes", max_bytes);
    return bytes;
  });
}

void replace_file(const Path& path, std::string_view bytes) {
  naming_file(path, [&] {
    std::error_code error;
    // A rename would put a plain file in the place of a device or a pipe, such as /dev/stdout.
    if (std::filesystem::is_other(path, error)) return write_and_sync(path, File::Mode::write, bytes);
    // Likewise a link stays, and the file that it leads to is replaced.
    const Path linked = std::filesystem::canonical(path, error);
    const Path& target = error ? path : linked;
    const Path temporary = Path(target) += ".tmp";
    try {
      write_and_sync(temporary, File::Mode::write, bytes);
      if (const auto old = std::filesystem::status(target, error); !error)
        std::filesystem::permissions(temporary, old.permissions(), error);
      std::filesystem::rename(temporary, target, error);
      if (error) throw Error("cannot write: {}", error.message());
    } catch (const Error&) {
      std::filesystem::remove(temporary, error);
      throw;
    }
    sync_folder_of(target);
  });
}

void append_to_file(const Path& path, std::string_view bytes) {
  naming_file(path, [&] { write_and_sync(path, File::Mode::append, bytes); });
}

}  // namespace damier
