// hotprims-java: a `java` that starts the VM itself, with libhotprims.so in place. This file has
// the steps of a launch in order, from finding the JDK to handing over to java_main.cpp.

#include <dlfcn.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "launcher/java/arguments.hpp"
#include "launcher/java/early_checks.hpp"
#include "launcher/java/java_main.hpp"
#include "launcher/java/plan.hpp"
#include "launcher/java/restart.hpp"
#include "launcher/java/trace.hpp"
#include "launcher/java/vm_choice.hpp"
#include "launcher/jdk/jdk.hpp"
#include "launcher/jdk/vm.hpp"
#include "prims/os/environment.hpp"
#include "prims/os/file.hpp"

namespace hotprims::launcher {
namespace {

// The JDK's exit statuses, beside 1.
constexpr int kNoSuchVm = 4;
constexpr int kVmWillNotLoad = 6;

int fail(const std::string& message, int status = EXIT_FAILURE) {
  std::fprintf(stderr, "%s\n", message.c_str());
  return status;
}

// For a failure that `java` has no words for.
int fail(const Error& failure, int status = EXIT_FAILURE) {
  return fail("hotprims-java: " + failure.message, status);
}

// All that follows from the command line, the environment and jvm.cfg.
struct Request {
  std::vector<KnownVm> vms;
  std::string vm;
  std::filesystem::path libjvm;
  std::optional<LaunchPlan> plan;  // none if that VM is not installed
};

Result<Request> read_request(const Jdk& jdk, Dialect dialect, const Arguments& typed, Trace& trace,
                             Warnings& warnings) {
  using os::variable;
  Arguments arguments = BOOST_OUTCOME_TRYX(expand_arguments(
      {typed.begin() + 1, typed.end()}, variable("JDK_JAVA_OPTIONS"), dialect, warnings));
  trace.command_line(typed.front(), arguments);
  if (dialect.looks_ahead()) {
    BOOST_OUTCOME_TRYV(look_ahead(jdk, dialect, arguments, warnings));
  }

  Request request;
  const std::string jvm_cfg = jdk.lib / "jvm.cfg";
  const auto text = os::read_file(jvm_cfg);
  if (!text) return error("Error: could not open `", jvm_cfg, "'");
  request.vms = BOOST_OUTCOME_TRYX(parse_jvm_cfg(text.value(), jvm_cfg, dialect, warnings));
  request.vm = BOOST_OUTCOME_TRYX(
      choose_vm(request.vms, arguments, variable("JDK_ALTERNATE_VM"), dialect, warnings));
  const bool is_path = request.vm.contains('/');
  request.libjvm = concat(is_path ? "" : jdk.lib.native() + "/", request.vm, "/libjvm.so");
  if (access(request.libjvm.c_str(), F_OK) != 0) return request;

  request.plan =
      BOOST_OUTCOME_TRYX(plan_launch(arguments, variable("CLASSPATH"), dialect, warnings));
  if (!dialect.looks_ahead() && request.plan->wants_splash_from_jar) {
    BOOST_OUTCOME_TRYV(check_jar(jdk, request.plan->target));
  }
  return request;
}

// The text is compiled into the JDK's programs, and is nowhere else before a VM has started.
int print_full_version(const Jdk& jdk, const std::string& option) {
  unsetenv("JDK_JAVA_OPTIONS");  // We have said that we picked it up.
  std::error_code failure;
  const bool is_us = std::filesystem::equivalent(jdk.java(), "/proc/self/exe", failure);
  const std::string program = is_us ? jdk.home / "bin/keytool" : jdk.java();
  execl(program.c_str(), program.c_str(), concat(is_us ? "-J" : "", option).c_str(), nullptr);
  return fail(error("cannot run ", program, ": ", std::strerror(errno)));
}

int launch(const Jdk& jdk, Dialect dialect, Request& request, Trace& trace) {
  if (!request.plan) {
    return fail(concat("Error: missing `", request.vm, "' JVM at `", request.libjvm.native(),
                       "'.\n", dialect.missing_vm_advice()),
                kNoSuchVm);
  }
  LaunchPlan& plan = *request.plan;
  if (plan.full_version) return print_full_version(jdk, *plan.full_version);
  if (trace.is_jdk_debug()) {
    plan.vm_options.insert(plan.vm_options.begin(), "-Dsun.java.launcher.diag=true");
  }
  trace.step("read the command line, which chooses the ", request.vm, " VM");
  trace.plan(plan);

  announce_memory_tracking(plan, dialect, trace);
  if (const auto loaded = load_libhotprims(); !loaded) return fail(loaded.error());
  trace.step("loaded libhotprims.so");
  const auto libjvm = load_jdk_library(request.libjvm, RTLD_NOW | RTLD_GLOBAL);
  if (!libjvm) return fail(libjvm.error(), kVmWillNotLoad);
  trace.step("loaded ", request.libjvm.native());

  return run_java_main({plan, request.vms, dialect, libjvm.value(), trace});
}

const Start* start = nullptr;

// The loader calls this before the constructor of any library, even libc's, which sets `environ`.
// Nothing here may call dlopen: that would run them out of turn.
void before_all_constructors(int /*argc*/, char** argv, char** environment) {
  environ = environment;
  auto started = restart_with_jdk(argv);
  if (!started) std::_Exit(fail(started.error()));
  start = new Start(std::move(started).value());
}

[[gnu::used, gnu::section(".preinit_array")]] constexpr auto* kFirst = &before_all_constructors;

int main(int argc, char** argv) {
  const Jdk& jdk = start->jdk;
  const Dialect dialect{jdk.release()};
  Trace trace(start->time);
  trace.step("chose JDK ", dialect.release, " at ", jdk.home.native(), ": ", jdk.reason);
  trace.detail(start->has_restarted ? "restarted" : "could not restart", " with ", jdk.lib.native(),
               " on the library path");

  Warnings warnings;
  auto request = read_request(jdk, dialect, Arguments(argv, argv + argc), trace, warnings);
  for (const std::string& warning : warnings) std::fprintf(stderr, "%s\n", warning.c_str());
  if (!request) return fail(request.error().message);
  return launch(jdk, dialect, request.value(), trace);
}

}  // namespace
}  // namespace hotprims::launcher

int main(int argc, char** argv) { return hotprims::launcher::main(argc, argv); }
