// Usage: filtered refuse-prctl|kill-prctl|polls COMMAND...
// Runs the command under a seccomp filter: against all of prctl but the naming of threads, or as on
// a kernel with neither ppoll nor epoll_pwait2.

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <string_view>

int main(int /*argc*/, char** argv) {
  const unsigned verdict =
      argv[1] == std::string_view("kill-prctl") ? SECCOMP_RET_TRAP : SECCOMP_RET_ERRNO | EPERM;
  auto prctls = std::to_array<sock_filter>({
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_prctl, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, PR_SET_NAME, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, verdict),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  });
  constexpr unsigned kEpollPwait2 = 441;  // Older headers lack it.
#ifdef SYS_poll
  constexpr unsigned kPpoll = SYS_ppoll;
#else
  constexpr unsigned kPpoll = kEpollPwait2;  // Here the JDK's own poll is ppoll.
#endif
  auto polls = std::to_array<sock_filter>({
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kPpoll, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kEpollPwait2, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  });
  const sock_fprog program = argv[1] == std::string_view("polls")
                                 ? sock_fprog{polls.size(), polls.data()}
                                 : sock_fprog{prctls.size(), prctls.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0) {
    execvp(argv[2], &argv[2]);
  }
  std::perror(argv[0]);
  return 127;
}
