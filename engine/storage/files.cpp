#include "engine/storage/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#endif

#include "engine/storage/paths.hpp"
#include "engine/support/system.hpp"

namespace damier {
namespace {

constexpr std::size_t kChunk = 1 << 16;

[[noreturn]] void fail_to(std::string_view action) {
  throw Error("cannot {}: {}", action, std::generic_category().message(errno));
}

#ifdef _WIN32
std::FILE* open_stream(const Path& path, const char* mode) {
  const std::optional<int> descriptor = descriptor_named(path);
  if (!descriptor) return _wfopen(path.c_str(), Path(mode).c_str());
  std::fflush(stdout);
  const int copy = _dup(*descriptor);
  return copy < 0 || _setmode(copy, _O_BINARY) < 0 ? nullptr : _fdopen(copy, *mode == 'r' ? "rb" : "wb");
}

// Pipes and devices have nothing to sync.
bool sync_stream(std::FILE* stream) {
  const int number = _fileno(stream);
  return GetFileType(reinterpret_cast<HANDLE>(_get_osfhandle(number))) != FILE_TYPE_DISK || _commit(number) == 0;
}

// Windows cannot rename or replace a file that is open, and a reader or a virus scanner may have it for a moment.
void rename_durably(const Path& from, const Path& to, std::error_code& error) {
  constexpr Seconds kPatience{5};
  error.clear();
  for (const Stopwatch watch;
       !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH); Sleep(20)) {
    const DWORD code = GetLastError();
    if ((code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION) || watch.elapsed() > kPatience)
      return error.assign(static_cast<int>(code), std::system_category());
  }
}
#else
// Opening /dev/stdout anew would give a file that it is redirected to a second position, or empty it.
std::FILE* open_stream(const Path& path, const char* mode) {
  const std::optional<int> descriptor = *mode == 'r' ? std::nullopt : descriptor_named(path);
  if (!descriptor) return std::fopen(path.c_str(), mode);
  std::fflush(stdout);
  const int copy = fcntl(*descriptor, F_DUPFD_CLOEXEC, 0);
  std::FILE* const stream = copy < 0 ? nullptr : fdopen(copy, "wb");
  if (stream == nullptr && copy >= 0) close(copy);
  return stream;
}

// Pipes and terminals have nothing to sync, and say so with EINVAL.
bool sync_stream(std::FILE* stream) { return fsync(fileno(stream)) == 0 || errno == EINVAL; }

// Syncing the folder makes it outlast a power cut. Some file systems cannot, and the file itself is safe by now.
void rename_durably(const Path& from, const Path& to, std::error_code& error) {
  std::filesystem::rename(from, to, error);
  const int folder = open(to.has_parent_path() ? to.parent_path().c_str() : ".", O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}
#endif

const char* mode_text(File::Mode mode) {
  return mode == File::Mode::read ? "rb" : mode == File::Mode::write ? "wb" : "ab";
}

}  // namespace

File::File(const Path& path, Mode mode) : stream_(open_stream(path, mode_text(mode)), &std::fclose) {
  if (!stream_) fail_to(mode == Mode::read ? "open" : "write");
  if (mode == Mode::append) std::setvbuf(stream_.get(), nullptr, _IONBF, 0);
}

std::string File::read(std::size_t count) {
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
    File file(path, File::Mode::read);
    const auto require_room_for = [&](std::uintmax_t size) {
      if (size > max_bytes) throw Error("larger than the limit of {} bytes", max_bytes);
    };
    std::string bytes;
    // A pipe has no size, and is refused when too much has come.
    std::error_code has_no_size;
    if (const std::uintmax_t size = std::filesystem::file_size(path, has_no_size); !has_no_size) {
      require_room_for(size);
      bytes.reserve(static_cast<std::size_t>(size));
    }
    for (std::string chunk; !(chunk = file.read(kChunk)).empty(); bytes += chunk)
      require_room_for(bytes.size() + chunk.size());
    return bytes;
  });
}

OutputFile::OutputFile(const Path& path) : name_(path), target_(path) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) throw Error("{}: cannot write: it is a folder", path.string());
  if (!is_stream(path)) {
    target_ = link_target(path);
    temporary_ = temporary_for(target_);
  }
  naming_file(name_, [&] { file_.emplace(temporary_.empty() ? target_ : temporary_, File::Mode::write); });
}

OutputFile::~OutputFile() {
  file_.reset();
  if (std::error_code ignored; !temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void OutputFile::commit() {
  naming_file(name_, [&] { file_->sync(); });
  file_.reset();
  if (temporary_.empty()) return;
  std::error_code error;
  if (const auto old = std::filesystem::status(target_, error); !error)
    std::filesystem::permissions(temporary_, old.permissions(), error);
  rename_durably(temporary_, target_, error);
  if (error) throw Error("{}: cannot write: {}", name_.string(), error.message());
  temporary_.clear();
}

void replace_file(const Path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void append_to_file(const Path& path, std::string_view bytes) {
  naming_file(path, [&] {
    File file(path, File::Mode::append);
    file.write(bytes);
    file.sync();
  });
}

void truncate_file(const Path& path, std::uint64_t length) {
  std::error_code error;
  std::filesystem::resize_file(path, length, error);
  if (error) throw Error("{}: cannot write: {}", path.string(), error.message());
}

void make_folder(const Path& folder) {
  if (std::error_code error; !std::filesystem::create_directories(folder, error) && error)
    throw Error("{}: cannot make the folder: {}", folder.string(), error.message());
}

}  // namespace damier
