#include "prims/thread/waited_time.hpp"

#include <map>
#include <mutex>
#include <utility>

namespace hotprims::prims::waited_time {
namespace {

using Accounts = std::map<std::int64_t, Nanos>;

std::mutex lock;

// Never freed, since daemon threads are still sleeping while the process exits.
Accounts& accounts() {
  static auto* const all = new Accounts;
  return *all;
}

// The calling thread's account. An OS thread that JNI attaches again comes back with another id.
class OwnAccount {
 public:
  OwnAccount() = default;
  ~OwnAccount() { switch_to(0); }
  OwnAccount(const OwnAccount&) = delete;
  OwnAccount& operator=(const OwnAccount&) = delete;

  void switch_to(std::int64_t thread_id) {
    const std::int64_t old = std::exchange(thread_id_, thread_id);
    if (old != 0 && old != thread_id) reset(old);
  }

 private:
  std::int64_t thread_id_ = 0;
};

}  // namespace

void add(std::int64_t thread_id, Nanos time) {
  thread_local OwnAccount own;
  own.switch_to(thread_id);
  const std::lock_guard locked(lock);
  accounts()[thread_id] += time;
}

Nanos of(std::int64_t thread_id) {
  const std::lock_guard locked(lock);
  const auto account = accounts().find(thread_id);
  return account == accounts().end() ? 0ns : account->second;
}

void reset(std::int64_t thread_id) {
  const std::lock_guard locked(lock);
  if (thread_id == 0) {
    accounts().clear();
  } else {
    accounts().erase(thread_id);
  }
}

}  // namespace hotprims::prims::waited_time
