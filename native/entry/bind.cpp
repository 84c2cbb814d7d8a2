#include "native/entry/bind.hpp"

#include <cstdlib>

#include "native/entry/monitoring_hooks.hpp"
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
  if (options.off) return options;
  if (options.report) {
    BOOST_OUTCOME_TRYV(observe::report_at_exit(*options.report));
  }
  wait::engine().configure(options.config);
  return options;
}

// Everything that can refuse comes before the first row is bound.
Result<vm::Host> bind_tables(JNIEnv* env) {
  const vm::LocalFrame frame(env);
  const auto host = BOOST_OUTCOME_TRYX(vm::Host::find(env));
  const auto registry =
      BOOST_OUTCOME_TRYX(Registry::check(env, kStartUpTables, host.release.number, host.libjvm));
  BOOST_OUTCOME_TRYV(vm::ThreadObject::resolve(env, host));
  BOOST_OUTCOME_TRYV(vm::VmThread::resolve(env, host));
  BOOST_OUTCOME_TRYV(bind_monitoring_when_used(host));
  BOOST_OUTCOME_TRYV(hooks::redirect_vm_imports(host.libjvm));
  log::note(concat("HotSpot ", host.release.number, " at ", host.libjvm.path()));
  BOOST_OUTCOME_TRYV(registry.bind(env));
  return host;
}

Result<void> add_exact_sleep(const vm::Host& host) {
  if (!host.release.sleeps_in_millis()) return success();
  // With a redefined Thread, JDK 11 aborts a dump, and JDK 17 writes an archive that crashes.
  const bool may_dump = BOOST_OUTCOME_TRYX(host.may_dump_archive());
  if (may_dump) {
    log::note("left Thread.sleep(long, int) as it is, since this VM may dump a CDS archive");
    return success();
  }
  return rewrite_sleep_before_main(host);
}

}  // namespace

void start(JNIEnv* env, std::string_view option_text) {
  const auto options = apply_options(option_text);
  if (!options) {
    log::warn(options.error().message);
    std::_Exit(EXIT_FAILURE);  // JVM_Halt would wait for threads that the VM has yet to start.
  }
  if (options.value().off) return log::note("off");

  const auto host = bind_tables(env);
  if (!host) return warn_of_stock_natives(host.error());
  warn_if_sleep_still_rounds(add_exact_sleep(host.value()));
}

void warn_of_stock_natives(const Error& cause) {
  log::warn(concat("leaving the stock natives in place: ", cause.message));
}

}  // namespace hotprims::native
