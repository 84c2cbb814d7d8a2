#include "tools/support/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "prims/os/environment.hpp"

namespace hotprims::tools {
namespace {

namespace fs = std::filesystem;

// Removing a folder is too much for a signal handler, so another process stands by. Its pipe ends
// once this process and all its forks have gone, and nothing can write to the folder any more.
class Janitor {
 public:
  explicit Janitor(fs::path folder) : folder_(std::move(folder)) {
    if (pipe2(pipe_.data(), O_CLOEXEC) != 0) return;
    process_ = fork();
    if (process_ > 0) setpgid(process_, process_);  // Ctrl-C does not reach another group.
    if (process_ != 0) return;
    for (const int file : {pipe_[1], STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      if (file != pipe_[0]) close(file);
    }
    char never = 0;
    TEMP_FAILURE_RETRY(read(pipe_[0], &never, 1));
    sweep();
    std::_Exit(EXIT_SUCCESS);
  }

  ~Janitor() {
    sweep();
    if (process_ > 0) {
      kill(process_, SIGKILL);
      TEMP_FAILURE_RETRY(waitpid(process_, nullptr, 0));
    }
    for (const int file : pipe_) close(file);
  }

  Janitor(const Janitor&) = delete;
  Janitor& operator=(const Janitor&) = delete;

 private:
  void sweep() const {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  fs::path folder_;
  std::array<int, 2> pipe_{-1, -1};
  pid_t process_ = -1;
};

}  // namespace

Result<int> with_scratch_folder(const std::function<int(const fs::path&)>& body) {
  std::error_code ignored;
  const std::string_view parent = os::variable("TMPDIR").value_or("");
  std::string folder = fs::absolute(parent.empty() ? "/tmp" : parent, ignored) / "hotprims-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    return error("cannot make ", folder, ": ", std::strerror(errno), ". Set TMPDIR.");
  }
  const Janitor janitor(folder);
  return body(folder);
}

}  // namespace hotprims::tools
