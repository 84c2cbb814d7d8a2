#include "prims/os/mailbox.hpp"

#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <memory>
#include <tuple>

#include "prims/os/deadline.hpp"
#include "prims/os/descriptor.hpp"
#include "prims/os/side_thread.hpp"

namespace hotprims::os {
namespace {

// glibc 2.17 has none of these.
#ifdef __x86_64__
constexpr int kMemfdCreate = 319;
#else
constexpr int kMemfdCreate = 279;
#endif
constexpr unsigned kSealableAndClosedOnExec = 3;
constexpr unsigned kNeverExecutable = 8;  // from Linux 6.3 on, where it may be required
constexpr int kAddSeals = 1033;
constexpr int kNeverShrinks = 2;

// kIdle -> kAsked -> kTaken -> kIdle. The asker makes the first step, and may take it back.
enum State : std::uint32_t { kIdle, kAsked, kTaken };

// A page takes memory only once it has been used.
struct Box {
  std::atomic<State> state;
  std::atomic<std::uint32_t> size;
  std::array<char, 1 << 20> bytes;

  // The other process may have written anything.
  [[nodiscard]] std::string text() const {
    return {bytes.data(), std::min<std::size_t>(size, bytes.size())};
  }

  void post(std::string_view text, State next) {
    size = static_cast<std::uint32_t>(text.copy(bytes.data(), bytes.size()));
    state = next;
    syscall(SYS_futex, &state, FUTEX_WAKE, 2, nullptr, nullptr, 0);
  }

  // False if the time is up, or the kernel refuses.
  bool await(State wanted, const Deadline& deadline) {
    for (State seen = state; seen != wanted; seen = state) {
      const timespec left = to_timespec(std::max(deadline.left(), 0ns));
      if (syscall(SYS_futex, &state, FUTEX_WAIT, seen, deadline.end == kForever ? nullptr : &left,
                  nullptr, 0) != 0 &&
          errno != EAGAIN && errno != EINTR) {
        return false;
      }
    }
    return true;
  }
};

struct Unmap {
  void operator()(Box* box) const { munmap(box, sizeof(Box)); }
};

std::unique_ptr<Box, Unmap> map(const Descriptor& file) {
  void* const box =
      mmap(nullptr, sizeof(Box), PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), 0);
  return std::unique_ptr<Box, Unmap>(box == MAP_FAILED ? nullptr : static_cast<Box*>(box));
}

int create_file() {
  auto file = syscall(kMemfdCreate, kMailboxFile, kSealableAndClosedOnExec | kNeverExecutable);
  if (file < 0) file = syscall(kMemfdCreate, kMailboxFile, kSealableAndClosedOnExec);
  return static_cast<int>(file);
}

void serve(Answerer answer) {
  pthread_setname_np(pthread_self(), kMailboxThread);
  step_aside();
  const Descriptor file(create_file());
  // If an asker could shrink it, we would get SIGBUS.
  if (ftruncate(file.number(), sizeof(Box)) != 0 ||
      fcntl(file.number(), kAddSeals, kNeverShrinks) != 0) {
    return;
  }
  const auto box = map(file);
  while (box && box->await(kAsked, {})) {
    State asked = kAsked;
    if (box->state.compare_exchange_strong(asked, kTaken)) box->post(answer(box->text()), kIdle);
  }
}

// The lock goes when the file is closed, however its holder ends.
bool take_turn(const Descriptor& file, const Deadline& deadline) {
  while (flock(file.number(), LOCK_EX | LOCK_NB) != 0) {
    if (deadline.has_passed()) return false;
    usleep(1000);
  }
  return true;
}

}  // namespace

void serve_mailbox(Answerer answer) {
  std::ignore = start_side_thread(
      [](void* function) -> void* {
        serve(reinterpret_cast<Answerer>(function));
        return nullptr;
      },
      reinterpret_cast<void*>(answer));
}

Result<std::string> ask_mailbox(const std::string& path, std::string_view request, Nanos patience) {
  const auto deadline = Deadline::after(patience);
  const Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC));
  const auto box = file.is_open() ? map(file) : nullptr;
  if (!box) return error("cannot open ", path, ": ", std::strerror(errno));
  if (lseek(file.number(), 0, SEEK_END) != sizeof(Box)) return error(path, " is not ready");
  if (request.size() > box->bytes.size()) return error("the request is longer than 1 MB");

  if (take_turn(file, deadline) && box->await(kIdle, deadline)) {
    box->post(request, kAsked);
    if (box->await(kIdle, deadline)) return box->text();
    State asked = kAsked;
    if (!box->state.compare_exchange_strong(asked, kIdle)) {
      return error("it took the request, and had not answered after ", patience / 1s, " s");
    }
  }
  return error("it did not answer in ", patience / 1s, " s, and nothing has changed");
}

}  // namespace hotprims::os
