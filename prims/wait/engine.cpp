#include "prims/wait/engine.hpp"

#include <type_traits>
#include <utility>

#include "prims/wait/waiter.hpp"

namespace hotprims::wait {

static_assert(std::is_trivially_destructible_v<Engine>);

Engine& engine() {
  static constinit Engine the_engine;
  return the_engine;
}

void Engine::configure(policy::Config config) {
  Waiter::make_key();
  if (ledger_ == nullptr) ledger_ = new ledger::Ledger;
  if (config.follows_load()) load_watcher_.start(policy_.budget());

  const Options* same = newest_;
  while (same != nullptr && same->config != config) same = same->older;
  if (same == nullptr) same = newest_ = new Options{std::move(config), newest_};
  if (options_.exchange(same, std::memory_order_release) != same) ledger_->forget_matches();
  has_given_up_.store(false, std::memory_order_relaxed);
}

}  // namespace hotprims::wait
