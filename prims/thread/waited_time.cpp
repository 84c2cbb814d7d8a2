#include "prims/thread/waited_time.hpp"

#include <pthread.h>

#include <map>
#include <mutex>

namespace hotprims::prims::waited_time {
namespace {

std::mutex lock;

// Made on first use, and never freed: daemon threads are still sleeping while the process exits.
std::map<std::int64_t, Nanos>* accounts = nullptr;
pthread_key_t closes_account_at_exit;

constinit thread_local std::int64_t own_account = 0;

}  // namespace

void add(std::int64_t thread_id, Nanos time) {
  const std::lock_guard locked(lock);
  if (accounts == nullptr) {
    accounts = new std::map<std::int64_t, Nanos>;
    pthread_key_create(&closes_account_at_exit, [](void* /*unused*/) { reset(own_account); });
  }
  if (own_account != thread_id) {
    accounts->erase(own_account);  // An OS thread that JNI attaches again has a new id.
    own_account = thread_id;
    pthread_setspecific(closes_account_at_exit, &own_account);
  }
  (*accounts)[thread_id] += time;
}

Nanos of(std::int64_t thread_id) {
  const std::lock_guard locked(lock);
  return accounts != nullptr && accounts->contains(thread_id) ? (*accounts)[thread_id] : 0ns;
}

void reset(std::int64_t thread_id) {
  const std::lock_guard locked(lock);
  if (accounts == nullptr) return;
  if (thread_id == 0) {
    accounts->clear();
  } else {
    accounts->erase(thread_id);
  }
}

}  // namespace hotprims::prims::waited_time
