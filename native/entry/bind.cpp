#include "native/entry/bind.hpp"

#include <atomic>
#include <cstdlib>

#include "native/entry/late_tables.hpp"
#include "native/entry/options.hpp"
#include "native/entry/sleep_rewrite.hpp"
#include "native/registry/registry.hpp"
#include "native/tables/tables.hpp"
#include "prims/base/log.hpp"
#include "prims/hooks/vm_imports.hpp"
#include "prims/observe/report.hpp"
#include "prims/vm/host.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/thread_object.hpp"
#include "prims/vm/vm_thread.hpp"
#include "prims/wait/engine.hpp"

namespace hotprims::native {
namespace {

Result<Options> apply_options(std::string_view text) {
  Options options = BOOST_OUTCOME_TRYX(parse_options(text));
  if (options.log) {
    BOOST_OUTCOME_TRYV(log::open(*options.log));
  }
  if (options.report && !options.off) {
    BOOST_OUTCOME_TRYV(observe::open_report(*options.report));
  }
  return options;
}

// Everything that can refuse comes before the first row is bound.
Result<vm::Host> bind_tables(JNIEnv* env, const policy::Config& config) {
  BOOST_OUTCOME_TRYV(vm::check_platform());
  const vm::LocalFrame frame(env);
  const auto host = BOOST_OUTCOME_TRYX(vm::Host::find(env));
  BOOST_OUTCOME_TRYV(vm::ThreadObject::resolve(env, host));
  const auto registry =
      BOOST_OUTCOME_TRYX(Registry::check(env, kStartUpTables, host.release, host.libjvm));
  BOOST_OUTCOME_TRYV(vm::VmThread::resolve(env, host));
  wait::engine().configure(config);
  BOOST_OUTCOME_TRYV(bind_late_tables_when_used(host));
  BOOST_OUTCOME_TRYV(hooks::redirect_vm_imports(host.libjvm));
  log::note(concat("HotSpot ", host.release, " at ", host.libjvm.path()));
  BOOST_OUTCOME_TRYV(registry.bind(env));
  return host;
}

}  // namespace

void start(JNIEnv* env, std::string_view option_text) {
  const auto options = apply_options(option_text);
  if (!options) {
    log::warn(options.error().message);
    std::_Exit(EXIT_FAILURE);  // JVM_Halt would wait for threads that the VM has yet to start.
  }
  if (options.value().off) return log::note("off");

  const auto host = bind_tables(env, options.value().config);
  if (!host) return warn_of_stock_natives(host.error());
  observe::report_at_exit();
  if (!vm::sleeps_in_millis()) return;
  if (const auto rewritten = rewrite_sleep(env, host.value()); !rewritten) {
    log::warn(concat("Thread.sleep(long, int) still rounds: ", rewritten.error().message));
  }
}

void warn_of_stock_natives(const Error& cause) {
  static constinit std::atomic<bool> has_warned{false};
  if (has_warned.exchange(true)) return;
  log::warn(concat("leaving the stock natives in place: ", cause.message));
}

}  // namespace hotprims::native
