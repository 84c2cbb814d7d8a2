#include "launcher/java/java_main.hpp"

#include <jni.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "launcher/java/launcher_helper.hpp"
#include "launcher/java/reports.hpp"
#include "launcher/jdk/vm.hpp"

namespace hotprims::launcher {
namespace {

constexpr const char* kJniError =
    "Error: A JNI error has occurred, please check your installation and try again\n";

std::string tracking_variable() { return concat("NMT_LEVEL_", getpid()); }

int run_program(JNIEnv* env, const Launch& launch) {
  const auto describe_failure = [env] {
    env->ExceptionDescribe();
    return EXIT_FAILURE;
  };
  LauncherHelper helper(env, launch.libjvm, launch.dialect);
  const auto goes_on = make_reports(helper, launch.plan, launch.vms, launch.dialect);
  if (!goes_on) return describe_failure();
  if (!goes_on.value()) return EXIT_SUCCESS;

  auto main = helper.load_main(launch.plan);
  if (!main) {
    std::fputs(kJniError, stderr);
    return describe_failure();
  }
  launch.trace.step("loaded the main class of ", launch.plan.target);
  if (launch.plan.is_dry_run) return EXIT_SUCCESS;
  if (!helper.prepare(main.value())) return describe_failure();
  launch.trace.step("initialised it");

  // An exception from main stays pending, and goes to the thread's handler when it detaches.
  const bool returned = helper.call(main.value()).has_value();
  launch.trace.step(returned ? "main returned" : "main threw");
  return returned ? EXIT_SUCCESS : EXIT_FAILURE;
}

// The life of the VM, on the thread that Java knows as "main". The JDK calls this JavaMain.
int java_main(const Launch& launch) {
  const auto env = create_vm(launch.libjvm, launch.plan.vm_options);
  unsetenv(tracking_variable().c_str());  // Later updates of JDK 17 neither need nor remove it.
  if (!env) {
    std::fprintf(stderr, "Error: %s\nError: A fatal exception has occurred. Program will exit.\n",
                 env.error().message.c_str());
    return EXIT_FAILURE;
  }
  launch.trace.step("created the VM");
  JavaVM* vm = nullptr;
  env.value()->GetJavaVM(&vm);

  int status = run_program(env.value(), launch);
  if (vm->DetachCurrentThread() != JNI_OK) {  // To the program, main ends here.
    std::fprintf(stderr, "Error: Could not detach main thread.\n%s", kJniError);
    status = EXIT_FAILURE;
  }
  vm->DestroyJavaVM();  // Waits for all threads but the daemons, and runs the shutdown hooks.
  launch.trace.step("destroyed the VM");
  return launch.plan.is_mistaken ? EXIT_FAILURE : status;
}

// HotSpot reports its default only through the JNI 1.1 form of the arguments, which jni.h has
// dropped. It refuses that version, but fills in this field first.
std::size_t default_stack_size(const os::SharedLibrary& libjvm) {
  struct Jni11Arguments {
    jint version = JNI_VERSION_1_1;
    char** properties = nullptr;
    jint check_source = 0;
    jint native_stack_size = 0;
    jint java_stack_size = 0;
    std::array<void*, 16> rest{};
  } arguments;
  if (const auto ask = libjvm.symbol<jint(void*)>("JNI_GetDefaultJavaVMInitArgs")) {
    ask.value()(&arguments);
  }
  return static_cast<std::size_t>(arguments.java_stack_size);
}

std::size_t stack_size(const Launch& launch) {
  constexpr std::int64_t kSmallest = 64 << 10;  // to get as far as the VM's own check
  const std::int64_t asked = launch.plan.sizes.stack;
  return asked > 0 ? static_cast<std::size_t>(std::max(asked, kSmallest))
                   : default_stack_size(launch.libjvm);
}

}  // namespace

void announce_memory_tracking(const LaunchPlan& plan, Dialect dialect, Trace& trace) {
  constexpr std::string_view kOption = "-XX:NativeMemoryTracking=";
  for (const std::string& option : plan.vm_options) {
    if (dialect.tracks_memory_early() && option.starts_with(kOption) && option != kOption) {
      setenv(tracking_variable().c_str(), &option[kOption.size()], 1);
      trace.jdk_line("TRACER_MARKER: NativeMemoryTracking: env var is ", tracking_variable());
      trace.jdk_line("TRACER_MARKER: NativeMemoryTracking: got value ", &option[kOption.size()]);
    }
  }
}

// The process's first thread has a stack that grows, which the VM cannot guard as -Xss asks.
int run_java_main(const Launch& launch) {
  struct Call {
    const Launch& launch;
    int status = EXIT_FAILURE;
  } call{launch};
  const auto body = [](void* argument) -> void* {
    Call& own = *static_cast<Call*>(argument);
    own.status = java_main(own.launch);
    return nullptr;
  };

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size(launch));
  pthread_attr_setguardsize(&attributes, 0);  // The VM makes guard pages of its own.
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, body, &call) == 0) {
    pthread_join(thread, nullptr);
  } else {
    body(&call);  // The VM explains a stack size that cannot be had.
  }
  pthread_attr_destroy(&attributes);
  return call.status;
}

}  // namespace hotprims::launcher
