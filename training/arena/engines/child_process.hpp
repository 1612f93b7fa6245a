#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/storage/files.hpp"

namespace damier::arena {

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

struct ProcessConfig {
  Path program;  // Without a slash it is looked for on the PATH.
  std::vector<std::string> arguments;
  Path folder;  // Empty for ours.
};

// A program with pipes for its three streams, in a process group of its own. The whole group is killed when this is
// destroyed, and also when we are killed ourselves.
class ChildProcess {
 public:
  // Throws an Error if the program cannot be run.
  explicit ChildProcess(const ProcessConfig& command);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }
  // How it ended, if it has: "exited with status 3".
  [[nodiscard]] std::optional<std::string> exit_status() const;

  Descriptor input, output, errors;  // Our ends, which never block.

 private:
  void kill_group() const;

  Descriptor lifeline_;
  pid_t group_ = 0;
  pid_t id_ = 0;
};

}  // namespace damier::arena
