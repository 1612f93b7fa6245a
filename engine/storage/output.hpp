#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/storage/sealed_file.hpp"
#include "engine/storage/text_file.hpp"
#include "engine/storage/write_lock.hpp"

// The one way to write a file that the user names. A command asks its OutputGuard for each output before its work
// begins. That changes no file, and the output is locked for as long as the answer lives. Every error names the file.
namespace damier {

// The files that an output may be added to, or may replace unasked. The default is none.
struct FileKind {
  std::string name;                             // "a network".
  std::function<bool(const Path&)> recognises;  // Asked about a file that is not empty. An Error means no.

  [[nodiscard]] static FileKind beginning_with(std::string name, std::string bytes);
  [[nodiscard]] static FileKind sealed(const FileFormat& format);
};

// An output with an empty path is one that was not asked for: it is false, and writing to it does nothing.
class GuardedOutput {
 public:
  explicit operator bool() const { return !path_.empty(); }
  [[nodiscard]] const Path& path() const { return path_; }
  // A stream gets the bytes as they come. It is opened by the first write, and then stays open.
  [[nodiscard]] bool is_stream() const { return is_stream_; }

 protected:
  friend class OutputGuard;
  void write_in_place(std::string_view bytes);

  Path path_;
  bool is_stream_ = false;
  WriteLock lock_;
  std::optional<File> in_place_;
};

// An output that takes the place of the old file only once it is whole, as often as needed.
class ReplacedOutput : public GuardedOutput {
 public:
  void write(std::string_view bytes);
  void commit();
  void replace(std::string_view bytes) {
    write(bytes);
    commit();
  }

 private:
  std::unique_ptr<OutputFile> file_;
};

// A text file that grows. Its earlier bytes stay, and a write that fails is taken back.
class AppendedOutput : public GuardedOutput {
 public:
  enum class Sync { no, yes };

  // The text with the file's line ends, and in UTF-16 if the file is, for which it must be UTF-8.
  [[nodiscard]] std::string encode(std::string_view text) const;
  // With Sync::yes it returns once they are on the disk.
  void append_bytes(std::string_view bytes, Sync sync = Sync::yes);
  // Puts `text` in the place of `old_end`. Returns false, and changes nothing, if the file does not end so.
  [[nodiscard]] bool replace_end(std::string_view old_end, std::string_view text);

  // 0 for a stream.
  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] std::string bytes_at(std::uint64_t offset, std::size_t max) const;
  // The text of a part of the file, which starts at an even offset.
  [[nodiscard]] std::string decode(std::string_view bytes) const { return TextDecoder(encoding_).decode(bytes, true); }

 private:
  friend class OutputGuard;
  void adopt_encoding();

  TextEncoding encoding_ = TextEncoding::bytes;
  bool has_crlf_ = false;
};

class OutputGuard {
 public:
  // Lets an output replace any file, or be added to any. Even then, adding keeps all that the file has.
  bool overwrite = false;

  // Each input is named before any output. It is a file, a folder, or empty.
  void reads(const Path& input) { inputs_.push_back(input); }

  // `flag` is for messages: "--out". Only what is worked out from other files (a report, standings), or a job that
  // resumes, names a kind of its own to replace. Games, networks, books and positions may be the only copy.
  [[nodiscard]] ReplacedOutput replacing(std::string_view flag, const Path& path, const FileKind& own_kind = {});
  // `wait` is how long another writer is waited for.
  [[nodiscard]] AppendedOutput appending(std::string_view flag, const Path& path, const FileKind& kind,
                                         Milliseconds wait = {});

 private:
  struct Named {
    std::string flag;
    Path path;
  };

  // Returns whether the output may be written: the file is missing, empty or of the kind, or `overwrite` is set.
  [[nodiscard]] bool claim(GuardedOutput& output, const Named& named, const FileKind& kind, Milliseconds wait);
  void refuse_second_use(const Named& named, bool is_stream);

  std::vector<Path> inputs_;
  std::vector<Named> outputs_;
};

}  // namespace damier
