#include "prims/hooks/vm_imports.hpp"

#include <array>
#include <string_view>
#include <utility>

#include "prims/os/import_slot.hpp"
#include "prims/wait/wait.hpp"

namespace hotprims::hooks {
namespace {

struct Import {
  std::string_view symbol;
  Result<void> (*redirect)(const os::SharedLibrary&, std::string_view symbol);
  bool is_always_there;
};

template <auto Ours, auto& Next>
constexpr Import row(std::string_view symbol, bool is_always_there = true) {
  return {symbol,
          [](const os::SharedLibrary& library, std::string_view name) {
            return os::redirect_calls(library, name, Ours, Next);
          },
          is_always_there};
}

// The waits come last, so that no signal can miss a bell.
constexpr std::array kImports{
    row<&yield, next_yield>("sched_yield"),
    row<&cond_signal, next_cond_signal>("pthread_cond_signal"),
    row<&cond_broadcast, next_cond_broadcast>("pthread_cond_broadcast", false),  // not on JDK 8, 11
    row<&cond_wait, next_cond_wait>("pthread_cond_wait"),
    row<&cond_timedwait, next_cond_timedwait>("pthread_cond_timedwait"),
};

int wait_as_stock(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* timeout) {
  return timeout == nullptr ? next_cond_wait(condition, mutex)
                            : next_cond_timedwait(condition, mutex, timeout);
}

}  // namespace

Result<void> redirect_vm_imports(const os::SharedLibrary& libjvm) {
  for (const Import& each : kImports) {
    if (!each.is_always_there &&
        !os::ImportSlot::find(libjvm, each.symbol, os::ImportSlot::Use::kCall)) {
      continue;
    }
    BOOST_OUTCOME_TRYV(each.redirect(libjvm, each.symbol));
  }
  return success();
}

int cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  const auto status = wait::Wait::take_over({condition, mutex, &wait_as_stock}, kForever);
  return status ? *status : next_cond_wait(condition, mutex);
}

int cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* timeout) {
  const auto status =
      wait::Wait::take_over({condition, mutex, &wait_as_stock}, os::to_nanos(*timeout));
  return status ? *status : next_cond_timedwait(condition, mutex, timeout);
}

// A waiter that the ring alone has woken may soon wait again, and the signal would then wake it for
// no reason.
int cond_signal(pthread_cond_t* condition) {
  return wait::Waiter::wake(condition, [condition] { return next_cond_signal(condition); });
}

// No park or Object.wait ends by this. But the VM may wait for a lock of its own on the way in, and
// with no timeout to know it by, we take that wait for the one that was announced.
int cond_broadcast(pthread_cond_t* condition) {
  wait::Doorbell::ring_all(condition);
  return next_cond_broadcast(condition);
}

int yield() {
  wait::Waiter* const waiter = wait::Waiter::existing();
  return waiter != nullptr && std::exchange(waiter->skips_next_yield, false) ? 0 : next_yield();
}

}  // namespace hotprims::hooks
