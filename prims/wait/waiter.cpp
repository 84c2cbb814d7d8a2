#include "prims/wait/waiter.hpp"

#include <cassert>

#include "prims/wait/engine.hpp"

namespace hotprims::wait {

bool Waiter::make_key() {
  static constinit bool has_key = false;
  return has_key = has_key || pthread_key_create(&key, &destroy) == 0;
}

ledger::Account& Waiter::open_account() { return *(account_ = engine().ledger().open()); }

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
