#include "native/entry/bind.hpp"

#include "native/entry/late_tables.hpp"
#include "native/registry/registry.hpp"
#include "native/tables/tables.hpp"
#include "prims/base/log.hpp"
#include "prims/hooks/vm_imports.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/thread_object.hpp"
#include "prims/vm/vm_thread.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/switch.hpp"
#include "prims/wait/waiter.hpp"

namespace hotprims::native {

// Everything that can refuse comes before the first row is bound.
Result<void> bind_tables(JNIEnv* env, const policy::Config& config, vm::Moment moment) {
  BOOST_OUTCOME_TRYV(vm::check_platform());
  const vm::LocalFrame frame(env);
  const auto host = BOOST_OUTCOME_TRYX(vm::Host::find(env));
  BOOST_OUTCOME_TRYV(vm::ThreadObject::resolve(env, host));
  const auto registry =
      BOOST_OUTCOME_TRYX(Registry::check(env, kStartUpTables, host.release, host.libjvm));
  BOOST_OUTCOME_TRYV(vm::VmThread::resolve(env, host));
  if (!wait::Waiter::make_key()) return error("the process has used up its pthread keys");

  wait::is_switched_on = false;
  wait::engine().configure(config);
  BOOST_OUTCOME_TRYV(bind_late_tables_when_used(host));
  BOOST_OUTCOME_TRYV(hooks::redirect_vm_imports(host.libjvm));
  log::note(concat("HotSpot ", host.release, " at ", host.libjvm.path()));
  BOOST_OUTCOME_TRYV(registry.bind(env));
  if (moment == vm::Moment::kLater) bind_late_tables_in_use(env, host);
  return success();
}

}  // namespace hotprims::native
