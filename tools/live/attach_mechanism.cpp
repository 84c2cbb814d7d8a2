// Paths here are relative to the JVM's root folder, which Visit makes the working one.

#include "tools/live/attach_mechanism.hpp"

#include <fcntl.h>
#include <grp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/un.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <tuple>

#include "launcher/jdk/own_files.hpp"
#include "native/entry/protocol.hpp"
#include "prims/os/deadline.hpp"
#include "prims/os/descriptor.hpp"
#include "prims/os/file.hpp"
#include "tools/live/readiness.hpp"

namespace hotprims::live {
namespace {

constexpr Nanos kPatience = 10s;
constexpr std::size_t kLongestReply = 1 << 20;

Error failure(std::string_view what) { return error("cannot ", what, ": ", std::strerror(errno)); }

// While it lasts we have the JVM's user and root folder, and Ctrl-C waits until we have tidied up.
class Visit {
 public:
  Visit() {
    sigset_t endings;
    sigemptyset(&endings);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) sigaddset(&endings, signal);
    sigprocmask(SIG_BLOCK, &endings, &own_mask_);
  }
  ~Visit() {
    for (const std::string& file : files_) unlink(file.c_str());
    std::ignore = seteuid(own_user_);
    std::ignore = setegid(own_group_);
    sigprocmask(SIG_SETMASK, &own_mask_, nullptr);
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;

  // JDK 8 lets in only its own user and group, and not root.
  [[nodiscard]] Result<void> enter(const Process& process) const {
    if (chdir(process.path("root").c_str()) != 0) return failure("reach its files");
    if (process.user == own_user_ && process.group == own_group_) return success();
    if (setgroups(0, nullptr) != 0 || setegid(process.group) != 0 || seteuid(process.user) != 0) {
      return failure("act as its user and group");
    }
    return success();
  }

  // `pattern` is as for mkstemp. Gives the path.
  Result<std::string> leave_file(std::string pattern, std::string_view bytes) {
    const os::Descriptor file(mkstemp(pattern.data()));
    if (file.is_open()) files_.push_back(pattern);
    if (!file.is_open() || !file.write(bytes)) return failure(concat("write its /", pattern));
    return pattern;
  }

  // Another caller may have made it first.
  Result<void> leave_sign(const std::string& path) {
    const os::Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (file.is_open()) files_.push_back(path);
    if (!file.is_open() && errno != EEXIST) return failure(concat("write its /", path));
    return success();
  }

 private:
  uid_t own_user_ = geteuid();
  gid_t own_group_ = getegid();
  sigset_t own_mask_{};
  std::vector<std::string> files_;
};

struct OwnLibrary {
  std::string path;
  std::string bytes;
};

bool suits_a_library(const char* folder, uid_t user) {
  struct statvfs mount{};
  struct stat file{};
  return statvfs(folder, &mount) == 0 && (mount.f_flag & ST_NOEXEC) == 0 &&
         stat(folder, &file) == 0 && (file.st_uid == 0 || file.st_uid == user) &&
         ((file.st_mode & (S_IWGRP | S_IWOTH)) == 0 || (file.st_mode & S_ISVTX) != 0);
}

// The path by which the JVM can load it: its own, if the JVM can read the same file there.
Result<std::string> bring(const OwnLibrary& library, const Process& process, Visit& visit) {
  const std::string there = "." + library.path;
  std::error_code ignored;
  if (std::filesystem::equivalent(library.path, there, ignored) &&
      faccessat(AT_FDCWD, there.c_str(), R_OK, AT_EACCESS) == 0) {
    return library.path;
  }
  for (const char* const folder : {"tmp", "var/tmp", "dev/shm"}) {
    if (!suits_a_library(folder, process.user)) continue;
    const auto copy = visit.leave_file(concat(folder, "/libhotprims-XXXXXX"), library.bytes);
    if (copy) return "/" + copy.value();
  }
  return error("it cannot read ", library.path, ", and each of its /tmp, /var/tmp and /dev/shm is ",
               "read-only, noexec, or open to other users");
}

// A socket with that name may be left over from an earlier process, or be somebody else's.
bool connect_to_listener(const os::Descriptor& socket, const Process& process) {
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  concat("tmp/.java_pid", process.own_pid).copy(address.sun_path, sizeof address.sun_path - 1);
  const timeval patience{.tv_sec = kPatience / 1s, .tv_usec = 0};
  for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO}) {
    setsockopt(socket.number(), SOL_SOCKET, option, &patience, sizeof patience);
  }
  return connect(socket.number(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

bool leads_to(const os::Descriptor& socket, const Process& process) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         peer.pid == process.pid;
}

Result<void> reach_listener(const os::Descriptor& socket, const Process& process, Visit& visit) {
  if (!connect_to_listener(socket, process)) {
    if (auto ready = check_ready_for_signal(process); !ready) {
      // A listener may have come up meanwhile, by itself or for another caller.
      if (!connect_to_listener(socket, process)) return ready;
    } else {
      BOOST_OUTCOME_TRYV(visit.leave_sign(concat("tmp/.attach_pid", process.own_pid)));
      if (kill(process.pid, SIGQUIT) != 0) return failure("signal it");
      for (const auto patience = os::Deadline::after(kPatience);
           !connect_to_listener(socket, process); usleep(2000)) {
        if (patience.has_passed()) return error("it has started no attach listener");
      }
    }
  }
  if (leads_to(socket, process)) return success();
  return error("its /tmp/.java_pid", process.own_pid, " belongs to another process");
}

// Version 1 of the protocol, which every release takes. Gives all that the VM says.
Result<std::string> load_agent(const os::Descriptor& socket, std::string_view library,
                               std::string_view options) {
  std::string command;
  for (const std::string_view word : {{"1"}, {"load"}, library, {"true"}, options}) {
    (command += word) += '\0';
  }
  if (!socket.write(command)) return failure("write to its attach listener");

  std::string said;
  std::array<char, 4096> chunk{};
  while (said.size() < kLongestReply) {
    const ssize_t size = read(socket.number(), chunk.data(), chunk.size());
    if (size == 0) break;
    if (size < 0) return error("it had not answered after ", kPatience / 1s, " s");
    said.append(chunk.data(), static_cast<std::size_t>(size));
  }
  return said;
}

}  // namespace

Result<std::string> ask_by_attaching(const Process& process, std::string_view request) {
  OwnLibrary own;
  if (!process.has_hotprims) {
    own.path = BOOST_OUTCOME_TRYX(launcher::own_file("lib/libhotprims.so"));
    own.bytes = BOOST_OUTCOME_TRYX(os::read_file(own.path));
  }
  Visit visit;
  BOOST_OUTCOME_TRYV(visit.enter(process));
  const std::string file = BOOST_OUTCOME_TRYX(visit.leave_file("tmp/hotprims-XXXXXX", request));
  // By its soname, the dynamic linker finds the copy that is loaded.
  std::string library = native::kLibraryName;
  if (!process.has_hotprims) library = BOOST_OUTCOME_TRYX(bring(own, process, visit));

  const os::Descriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  BOOST_OUTCOME_TRYV(reach_listener(listener, process, visit));
  const std::string said =
      BOOST_OUTCOME_TRYX(load_agent(listener, library, concat(native::kRequestInFile, "/", file)));
  std::string reply = BOOST_OUTCOME_TRYX(os::read_file(file, kLongestReply));
  if (reply != request) return reply;

  std::string cause(trim(said.substr(said.find('\n') + 1)));
  std::ranges::replace(cause, '\n', ' ');
  if (process.has_hotprims && !cause.contains("EnableDynamicAgentLoading")) {
    return error("it has a release of hotprims that cannot be reached");
  }
  return error("it did not load the library: ",
               cause.empty() ? "it gives no reason" : escaped(cause));
}

}  // namespace hotprims::live
