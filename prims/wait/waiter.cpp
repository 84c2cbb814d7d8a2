#include "prims/wait/waiter.hpp"

#include <cassert>
#include <cstdlib>

#include "prims/wait/engine.hpp"

namespace hotprims::wait {

// Of the 1,024 keys, a VM that is starting has taken one or two.
void Waiter::make_key() {
  static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] {
    if (pthread_key_create(&key, &destroy) != 0) std::abort();
  });
}

ledger::Account& Waiter::account() {
  if (account_ == nullptr) account_ = engine().ledger().open();
  return *account_;
}

// A later destructor of the thread may run Java code that waits. It then gets a new Waiter, and
// libc goes round the keys once more.
Waiter& Waiter::create() {
  auto* const own = new Waiter;
  pthread_setspecific(key, own);
  return *own;
}

void Waiter::destroy(void* waiter) {
  const auto* const own = static_cast<Waiter*>(waiter);
  assert(own->announced == nullptr);
  if (own->account_ != nullptr) engine().ledger().close(own->account_);
  delete own;
}

}  // namespace hotprims::wait
