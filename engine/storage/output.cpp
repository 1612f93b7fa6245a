#include "engine/storage/output.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include "engine/storage/bytes.hpp"
#include "engine/storage/paths.hpp"

namespace damier {
namespace {

namespace fs = std::filesystem;

// 0 for what is missing, or is no plain file.
std::uint64_t size_of(const Path& path) {
  std::error_code error;
  const std::uintmax_t bytes = fs::file_size(path, error);
  return error ? 0 : bytes;
}

bool lies_in(const Path& folder, const Path& file) {
  std::error_code unknown;
  for (Path path = fs::canonical(file, unknown); path.has_relative_path(); path = path.parent_path())
    if (fs::equivalent(path.parent_path(), folder, unknown)) return true;
  return false;
}

bool is_of_kind(const FileKind& kind, const Path& path) try {
  return kind.recognises && size_of(path) > 0 && kind.recognises(path);
} catch (const Error&) {
  return false;
}

void require_place_for(const Path& path) {
  std::error_code unknown;
  if (fs::is_directory(path, unknown)) throw UsageError("{} is a folder; name a file in it", path.string());
  if (const Path folder = link_target(path).parent_path(); !fs::is_directory(folder, unknown))
    throw Error("{}: cannot write: there is no folder {}", path.string(), folder.string());
}

// Tries what the first write will do, and leaves no trace.
void require_writable(const Path& path, bool in_place) {
  std::error_code error;
  const bool exists = fs::exists(path, error);
  if (error) throw Error("{}: cannot write: {}", path.string(), error.message());
  if (in_place && exists)
    naming_file(path, [&] { const File trial(path, File::Mode::append); });
  else
    const OutputFile trial(path);
}

}  // namespace

FileKind FileKind::beginning_with(std::string name, std::string bytes) {
  return {std::move(name), [bytes = std::move(bytes)](const Path& path) {
            return File(path, File::Mode::read).read(bytes.size()) == bytes;
          }};
}

FileKind FileKind::sealed(const FileFormat& format) {
  return {fmt::format("a Damier {} in a format that this release knows", format.name), [format](const Path& path) {
            File file(path, File::Mode::read);
            if (file.read(format.magic.size()) != format.magic) return false;
            const std::string version = file.read(sizeof format.version);
            return ByteReader(version).read<std::uint32_t>() <= format.version;
          }};
}

void GuardedOutput::write_in_place(std::string_view bytes) {
  naming_file(path_, [&] {
    if (!in_place_) in_place_.emplace(path_, File::Mode::append);
    in_place_->write(bytes);
  });
}

void ReplacedOutput::write(std::string_view bytes) {
  if (path_.empty()) return;
  if (is_stream_) return write_in_place(bytes);
  // After an error the part that was written is dropped.
  auto file = file_ ? std::move(file_) : std::make_unique<OutputFile>(path_);
  file->write(bytes);
  file_ = std::move(file);
}

void ReplacedOutput::commit() {
  write("");
  if (const auto file = std::move(file_)) file->commit();
}

bool AppendedOutput::replace_end(std::string_view old_end, std::string_view text) {
  const std::string old_bytes = encode(old_end), bytes = encode(text);
  if (size() == 0 || size() < old_bytes.size() || bytes_at(size() - old_bytes.size(), old_bytes.size()) != old_bytes)
    return false;
  truncate_file(path_, size() - old_bytes.size());
  try {
    append_bytes(bytes);
  } catch (const Error&) {
    append_bytes(old_bytes);
    throw;
  }
  return true;
}

void AppendedOutput::adopt_encoding() {
  const std::string head = File(path_, File::Mode::read).read(1 << 16);
  static_cast<void>(decode_text(head));  // Nothing is added to a file that could not be read back.
  encoding_ = declared_encoding(head);
  has_crlf_ = head.find(encode("\r\n")) != std::string::npos;
  if (size() % encode(" ").size() != 0)
    throw Error("it ends in the middle of a character, so nothing can be added to it");
}

std::string AppendedOutput::encode(std::string_view text) const {
  const std::string lines = has_crlf_ ? join(split(text, '\n'), "\r\n") : std::string(text);
  return naming_file(path_, [&] { return encode_text(lines, encoding_); });
}

void AppendedOutput::append_bytes(std::string_view bytes, Sync sync) {
  if (path_.empty()) return;
  if (is_stream_) return write_in_place(bytes);
  const std::uint64_t length = size();
  try {
    write_in_place(bytes);
    if (sync == Sync::yes) naming_file(path_, [&] { in_place_->sync(); });
#ifdef _WIN32
    in_place_.reset();  // Until then NTFS may tell the file's old size.
#endif
  } catch (const Error&) {
    in_place_.reset();
    if (size() > length) truncate_file(path_, length);
    throw;
  }
}

std::uint64_t AppendedOutput::size() const { return is_stream_ ? 0 : size_of(path_); }

std::string AppendedOutput::bytes_at(std::uint64_t offset, std::size_t max) const {
  if (offset >= size()) return "";
  std::string bytes(max, '\0');
  std::ifstream file(path_, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

ReplacedOutput OutputGuard::replacing(std::string_view flag, const Path& path, const FileKind& own_kind) {
  ReplacedOutput output;
  if (path.empty()) return output;
  if (!claim(output, {std::string(flag), path}, own_kind, {}))
    throw Error("{}: it exists{}; add --overwrite to replace it", path.string(),
                own_kind.recognises ? " and is not " + own_kind.name : "");
  if (output.is_stream()) return output;
  require_writable(path, false);
  remove_temporaries_for(path);
  return output;
}

AppendedOutput OutputGuard::appending(std::string_view flag, const Path& path, const FileKind& kind,
                                      Milliseconds wait) {
  AppendedOutput output;
  if (path.empty()) return output;
  if (!claim(output, {std::string(flag), path}, kind, wait))
    throw Error("{}: it is not {}; name another file, or add --overwrite to add to it all the same", path.string(),
                kind.name);
  if (output.is_stream()) return output;
  require_writable(path, true);
  if (output.size() > 0) naming_file(path, [&] { output.adopt_encoding(); });
  return output;
}

bool OutputGuard::claim(GuardedOutput& output, const Named& named, const FileKind& kind, Milliseconds wait) {
  const Path& path = output.path_ = named.path;
  output.is_stream_ = is_stream(path);
  refuse_second_use(named, output.is_stream_);
  if (output.is_stream_) return true;
  require_place_for(path);
  output.lock_ = WriteLock(path, wait);
  if (overwrite || is_of_kind(kind, path)) return true;
  // In a folder that is being read, even an empty file may have a purpose.
  if (std::ranges::any_of(inputs_, [&](const Path& input) { return lies_in(input, path); }))
    throw UsageError("{} would replace {}, a part of the input; add --overwrite if you mean that", named.flag,
                     path.string());
  return size_of(path) == 0;
}

void OutputGuard::refuse_second_use(const Named& named, bool is_stream) {
  for (const Path& input : inputs_) {
    if (!are_one_file(input, named.path)) continue;
    if (is_stream)
      throw UsageError("{} is an input, and the output is redirected to it; name it with {}, and add --overwrite",
                       input.string(), named.flag);
    if (!overwrite)
      throw UsageError("{} would replace the input {}; add --overwrite if you mean that", named.flag, input.string());
  }
  for (const Named& other : outputs_) {
    if (is_stream && damier::is_stream(other.path)) continue;
    if (are_one_file(other.path, named.path) || link_target(other.path) == link_target(named.path))
      throw UsageError("{} and {} both name {}", other.flag, named.flag, named.path.string());
  }
  outputs_.push_back(named);
}

}  // namespace damier
