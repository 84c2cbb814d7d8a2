#include "prims/wait/waiter.hpp"

#include <pthread.h>

#include <cassert>
#include <utility>

#include "prims/wait/engine.hpp"

namespace hotprims::wait {
namespace {

pthread_once_t key_made = PTHREAD_ONCE_INIT;
pthread_key_t destroys_at_exit;
bool has_key = false;

}  // namespace

ledger::Account& Waiter::account() {
  if (account_ == nullptr) account_ = engine().ledger().open();
  return *account_;
}

// A later destructor of the thread may run Java code that waits. It then gets a new Waiter, and
// libc goes round the keys once more.
Waiter& Waiter::create() {
  pthread_once(&key_made, [] { has_key = pthread_key_create(&destroys_at_exit, &destroy) == 0; });
  own = new Waiter;
  if (has_key) pthread_setspecific(destroys_at_exit, own);
  return *own;
}

void Waiter::destroy([[maybe_unused]] void* waiter) {
  assert(waiter == own && own->announced == nullptr);
  if (own->account_ != nullptr) engine().ledger().close(own->account_);
  delete std::exchange(own, nullptr);
}

}  // namespace hotprims::wait
