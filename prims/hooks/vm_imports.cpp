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
};

template <auto Ours, auto& Next>
constexpr Import row(std::string_view symbol) {
  return {symbol, [](const os::SharedLibrary& library, std::string_view name) {
            return os::redirect_calls(library, name, Ours, Next);
          }};
}

// The wait comes last, so that no signal can miss a bell.
constexpr std::array kImports{
    row<&yield, next_yield>("sched_yield"),
    row<&cond_signal, next_cond_signal>("pthread_cond_signal"),
    row<&cond_timedwait, next_cond_timedwait>("pthread_cond_timedwait"),
};

}  // namespace

Result<void> redirect_vm_imports(const os::SharedLibrary& libjvm) {
  for (const Import& each : kImports) {
    BOOST_OUTCOME_TRYV(each.redirect(libjvm, each.symbol));
  }
  return success();
}

int cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* timeout) {
  const auto status =
      wait::Wait::take_over({condition, mutex, next_cond_timedwait}, os::to_nanos(*timeout));
  return status ? *status : next_cond_timedwait(condition, mutex, timeout);
}

int cond_signal(pthread_cond_t* condition) {
  wait::Doorbell::ring(condition);
  return next_cond_signal(condition);
}

int yield() {
  wait::Waiter* const waiter = wait::Waiter::existing();
  return waiter != nullptr && std::exchange(waiter->skips_next_yield, false) ? 0 : next_yield();
}

}  // namespace hotprims::hooks
