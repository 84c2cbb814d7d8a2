#include "launcher/jdk/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tuple>

namespace hotprims::launcher {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kMaxOutput = std::size_t{64} << 20;

// Collects what the child writes to one of its files.
class Pipe {
 public:
  explicit Pipe(std::string& text) : text_(text) {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) ends_ = {-1, -1};
  }
  ~Pipe() {
    close_end(0);
    close_end(1);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  [[nodiscard]] bool is_open() const { return ends_[0] >= 0; }
  [[nodiscard]] pollfd readable() const { return {ends_[0], POLLIN, 0}; }
  void become(int file) const { dup2(ends_[1], file); }

  void start_reading() {
    close_end(1);
    fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }

  // Takes what is there, and no more than a pipe can hold.
  void take() {
    std::array<char, 1 << 16> buffer{};
    for (int turn = 0; turn < 16 && is_open(); ++turn) {
      const ssize_t got = read(ends_[0], buffer.data(), buffer.size());
      if (got < 0) return;
      if (got == 0) close_end(0);
      if (text_.size() < kMaxOutput) text_.append(buffer.data(), static_cast<std::size_t>(got));
    }
  }

 private:
  void close_end(std::size_t end) {
    if (ends_[end] >= 0) close(ends_[end]);
    ends_[end] = -1;
  }

  std::string& text_;
  std::array<int, 2> ends_{};
};

// Leaves the child to be reaped, so that the number of its group stays taken.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

}  // namespace

std::string ChildOutcome::describe_end() const {
  if (end == End::kTimedOut) return "did not end in time";
  if (end == End::kSignalled) return concat("was ended by signal ", code, ", ", strsignal(code));
  return concat("exited with status ", code);
}

Result<ChildOutcome> run_forked(const std::function<int()>& body,
                                std::chrono::milliseconds timeout) {
  ChildOutcome outcome;
  Pipe out(outcome.out);
  Pipe err(outcome.err);
  std::signal(SIGCHLD, SIG_DFL);  // If our parent ignored it, the status would be lost.
  std::fflush(nullptr);
  const pid_t child = out.is_open() && err.is_open() ? fork() : -1;
  if (child < 0) return error("cannot start a process: ", std::strerror(errno));
  if (child == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // Ctrl-C does not reach another group.
    out.become(STDOUT_FILENO);
    err.become(STDERR_FILENO);
    close(STDIN_FILENO);  // The input is our own program's, even where there is no /dev/null.
    std::ignore = open("/dev/null", O_RDONLY);
    const int status = body();
    std::fflush(nullptr);
    std::_Exit(status);
  }
  setpgid(child, child);
  out.start_reading();
  err.start_reading();

  // The pipes cannot tell us of the end: the child may close them, or leave them to its own child.
  const auto deadline = Clock::now() + timeout;
  while (!has_ended(child) && Clock::now() < deadline) {
    std::array files{out.readable(), err.readable()};
    poll(files.data(), files.size(), out.is_open() || err.is_open() ? 20 : 1);
    out.take();
    err.take();
  }
  const bool is_late = !has_ended(child);
  kill(-child, SIGKILL);
  kill(child, SIGKILL);  // It may have left the group.
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  out.take();
  err.take();

  outcome.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  if (WIFSIGNALED(status)) outcome.end = ChildOutcome::End::kSignalled;
  if (is_late) outcome.end = ChildOutcome::End::kTimedOut;
  return outcome;
}

Result<ChildOutcome> run_child(const Command& command) {
  const auto execute = [&command] {
    // glibc's putenv unsets a name that comes with no "=".
    for (const std::string& change : command.environment) putenv(const_cast<char*>(change.c_str()));
    std::vector<char*> arguments;
    arguments.reserve(command.arguments.size() + 1);
    for (const std::string& text : command.arguments) {
      arguments.push_back(const_cast<char*>(text.c_str()));
    }
    arguments.push_back(nullptr);
    execvp(arguments[0], arguments.data());
    std::perror(arguments[0]);
    return 127;
  };
  return run_forked(execute, command.timeout);
}

}  // namespace hotprims::launcher
