#include "training/arena/engines/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include "engine/support/system.hpp"

namespace damier::arena {
namespace {

struct Pipe {
  Descriptor reading, writing;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("cannot make a pipe: {}", std::generic_category().message(errno));
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor never_blocking(Descriptor end) {
  fcntl(end.number(), F_SETFL, O_NONBLOCK);
  return end;
}

// `streams` become its standard input, output and error, and it inherits no other file. Group 0 is a new one.
pid_t spawn(const ProcessConfig& command, const std::array<int, 3>& streams, pid_t group) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

  sigset_t all_signals, no_signals;
  sigfillset(&all_signals);
  sigemptyset(&no_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setsigmask(&attributes, &no_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  std::vector<char*> words{const_cast<char*>(command.program.c_str())};
  for (const std::string& argument : command.arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);

  pid_t id = 0;
  const int failure = posix_spawnp(&id, command.program.c_str(), &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0)
    throw Error("cannot run {}: {}", command.program.string(), std::generic_category().message(failure));
  return id;
}

void prepare_for_children() {
  std::signal(SIGPIPE, SIG_IGN);     // Writing to a dead child is then an error like any other.
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // Its orphans come to us, so that we can see them gone.
  allow_many_open_files();           // For the concurrent games of a large machine.
}

void reap(pid_t which) {
  while (waitpid(which, nullptr, 0) > 0 || errno == EINTR) {
  }
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

ChildProcess::ChildProcess(const ProcessConfig& command) {
  prepare_for_children();
  Pipe lifeline = open_pipe(), in = open_pipe(), out = open_pipe(), err = open_pipe();

  // No code of ours runs after a SIGKILL. But our files are closed, and that wakes this leader of the group.
  const int watched = lifeline.reading.number();
  group_ =
      spawn({"/bin/sh", {"-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"}}, {watched, watched, watched}, 0);
  try {
    id_ = spawn(command, {in.reading.number(), out.writing.number(), err.writing.number()}, group_);
  } catch (const Error&) {
    kill_group();
    throw;
  }
  lifeline_ = std::move(lifeline.writing);
  input = never_blocking(std::move(in.writing));
  output = never_blocking(std::move(out.reading));
  errors = never_blocking(std::move(err.reading));
}

ChildProcess::~ChildProcess() {
  kill(id_, SIGKILL);  // It may have left the group.
  reap(id_);
  kill_group();
}

void ChildProcess::kill_group() const {
  kill(-group_, SIGKILL);
  reap(-group_);
}

std::optional<std::string> ChildProcess::exit_status() const {
  // It is not reaped yet, so that its number cannot pass to another process before we kill it.
  siginfo_t end{};
  if (waitid(P_PID, id_, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid == 0) return std::nullopt;
  if (end.si_code == CLD_EXITED) return fmt::format("exited with status {}", end.si_status);
  const char* const meaning = sigdescr_np(end.si_status);
  return fmt::format("was killed by signal {}{}", end.si_status,
                     meaning != nullptr ? fmt::format(" ({})", meaning) : "");
}

}  // namespace damier::arena
