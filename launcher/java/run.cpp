#include "launcher/java/run.hpp"

#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "launcher/java/launcher_helper.hpp"
#include "prims/os/shared_library.hpp"

namespace hotprims::launcher {
namespace {

struct Launch {
  const LaunchPlan& plan;
  os::SharedLibrary libjvm;
  int status = EXIT_FAILURE;
};

int run_program(JNIEnv* env, const Launch& launch) {
  LauncherHelper helper(env, launch.libjvm);
  const auto describe_failure = [env] {
    std::fputs("Error: A JNI error has occurred, please check your installation and try again\n",
               stderr);
    env->ExceptionDescribe();
    return EXIT_FAILURE;
  };
  const bool has_program = launch.plan.mode != Mode::kNothing;
  if (launch.plan.version && !helper.print_version(*launch.plan.version, has_program)) {
    return describe_failure();
  }
  if (!has_program) return EXIT_SUCCESS;

  const auto main = helper.load_main(launch.plan);
  if (!main) return describe_failure();
  // An exception from main stays pending, and goes to the thread's handler when it detaches.
  return helper.call(main.value()) ? EXIT_SUCCESS : EXIT_FAILURE;
}

void* main_thread(void* argument) {
  Launch& launch = *static_cast<Launch*>(argument);
  const auto env = create_vm(launch.libjvm, launch.plan.vm_options);
  if (!env) {
    std::fputs(concat("Error: ", env.error().message,
                      "\nError: A fatal exception has occurred. Program will exit.\n")
                   .c_str(),
               stderr);
    return nullptr;
  }
  JavaVM* vm = nullptr;
  env.value()->GetJavaVM(&vm);
  launch.status = run_program(env.value(), launch);
  vm->DetachCurrentThread();  // To the program, main has now ended.
  vm->DestroyJavaVM();
  return nullptr;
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

}  // namespace

Result<JNIEnv*> create_vm(const os::SharedLibrary& libjvm,
                          const std::vector<std::string>& options) {
  auto* const create =
      BOOST_OUTCOME_TRYX(libjvm.symbol<decltype(JNI_CreateJavaVM)>("JNI_CreateJavaVM"));
  std::vector<JavaVMOption> list;
  list.reserve(options.size());
  for (const std::string& option : options)
    list.push_back({const_cast<char*>(option.c_str()), nullptr});
  JavaVMInitArgs init{JNI_VERSION_1_8, static_cast<jint>(list.size()), list.data(), JNI_FALSE};

  JavaVM* vm = nullptr;
  void* env = nullptr;
  if (create(&vm, &env, &init) != JNI_OK) {
    return error("Could not create the Java Virtual Machine.");
  }
  return static_cast<JNIEnv*>(env);
}

Result<int> run(const LaunchPlan& plan, const std::filesystem::path& libhotprims,
                const std::filesystem::path& libjvm_path) {
  // Older VMs start tracking before they have read their options, and look for it here.
  if (plan.memory_tracking) {
    setenv(concat("NMT_LEVEL_", getpid()).c_str(), plan.memory_tracking->c_str(), 1);
  }

  // Loaded first and globally, the library stands where LD_PRELOAD would put it, and no child
  // process inherits it. A `java` that is to dump a CDS archive would refuse it as an agent.
  BOOST_OUTCOME_TRYV(os::SharedLibrary::load(libhotprims, RTLD_NOW | RTLD_GLOBAL));
  const auto libjvm =
      BOOST_OUTCOME_TRYX(os::SharedLibrary::load(libjvm_path, RTLD_NOW | RTLD_GLOBAL));
  Launch launch{plan, libjvm};

  // The process's first thread has a stack that grows, which the VM cannot guard as -Xss asks.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes,
                            plan.stack_size != 0 ? plan.stack_size : default_stack_size(libjvm));
  pthread_attr_setguardsize(&attributes, 0);  // The VM makes guard pages of its own.
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, &main_thread, &launch) == 0) {
    pthread_join(thread, nullptr);
  } else {
    main_thread(&launch);  // The VM explains a stack size that cannot be had.
  }
  pthread_attr_destroy(&attributes);
  return launch.status;
}

}  // namespace hotprims::launcher
