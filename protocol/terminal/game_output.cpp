#include "protocol/terminal/game_output.hpp"

#include <unistd.h>

#include <iostream>

#include "engine/notation/pdn/writer.hpp"

namespace damier {
namespace {

bool is_same_file(const Path& one, const Path& other) {
  std::error_code unknown;
  return std::filesystem::is_regular_file(one, unknown) && std::filesystem::equivalent(one, other, unknown);
}

Path unused_name_beside(const Path& path) {
  Path name = Path(path) += ".tmp";
  std::error_code unknown;
  for (int tries = 2; std::filesystem::exists(name, unknown); ++tries)
    name = Path(path) += fmt::format(".{}.tmp", tries);
  return name;
}

}  // namespace

void Destination::add_flags(CommandLine& command_line) {
  command_line.path("out", file, "FILE", "write here, and not to standard output");
  command_line.flag("overwrite", overwrite, "let --out name a file that is being read");
}

Path input_path(const Path& argument) { return argument == "-" ? "/dev/stdin" : argument; }

GameOutput::GameOutput(const Destination& destination, std::span<const Path> inputs) : target_(destination.file) {
  const bool to_standard_output = target_.empty() || target_ == "-" || target_ == "/dev/stdout";
  for (const Path& input : inputs) {
    if (to_standard_output && is_same_file(input, "/dev/stdout"))
      throw UsageError("{} is also standard output; use --out with --overwrite to replace it", input.string());
    if (!destination.overwrite && is_same_file(input, target_))
      throw UsageError("--out would replace the input {}; add --overwrite if you mean that", input.string());
  }
  if (to_standard_output) return;
  std::error_code error;
  // A device or a pipe is written as it is, and a link is followed.
  if (!std::filesystem::is_other(target_, error)) {
    if (std::filesystem::is_symlink(target_, error)) target_ = std::filesystem::weakly_canonical(target_);
    if (std::filesystem::is_directory(target_, error))
      throw Error("{}: cannot write: it is a folder", target_.string());
    temporary_ = unused_name_beside(target_);
  }
  naming_file(target_, [&] { file_.emplace(temporary_.empty() ? target_ : temporary_, File::Mode::write); });
}

GameOutput::~GameOutput() {
  file_.reset();
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void GameOutput::write(const pdn::Record& record) {
  const std::string text = pdn::to_pdn(record);
  if (file_) return naming_file(target_, [&] { file_->write(text); });
  if (!(std::cout << text)) throw Error("cannot write to standard output");
}

bool GameOutput::shares_terminal() const { return !file_ && isatty(STDOUT_FILENO) != 0 && isatty(STDERR_FILENO) != 0; }

void GameOutput::finish() {
  if (!std::cout.flush()) throw Error("cannot write to standard output");
  if (!file_) return;
  naming_file(target_, [&] {
    file_->sync();
    file_.reset();
    std::error_code error;
    if (!temporary_.empty()) std::filesystem::rename(temporary_, target_, error);
    if (error) throw Error("cannot write: {}", error.message());
  });
  temporary_.clear();
}

}  // namespace damier
