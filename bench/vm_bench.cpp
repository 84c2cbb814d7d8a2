// Thread.sleep and Thread.yield in an embedded VM that has hotprims as its agent. The stock figures
// come from the same VM, by way of a thread that hotprims is told to leave alone.

#include <jni.h>

#include <benchmark/benchmark.h>

#include "bench/lateness.hpp"
#include "prims/os/timer_slack.hpp"
#include "tests/support/embedded_vm.hpp"

namespace hotprims::bench {
namespace {

// Gives the calling thread this Java name. Null, with the benchmark skipped, if there is no VM.
JNIEnv* as_thread_named(const char* name, benchmark::State& state) {
  static const auto started =
      testing::start_vm({"-agentpath:" HOTPRIMS_LIBRARY "=threads=hotprims"});
  if (!started) {
    state.SkipWithError(started.error().message.c_str());
    return nullptr;
  }
  JNIEnv* const env = started.value();
  jclass type = env->FindClass("java/lang/Thread");
  jobject self = env->CallStaticObjectMethod(
      type, env->GetStaticMethodID(type, "currentThread", "()Ljava/lang/Thread;"));
  env->CallVoidMethod(self, env->GetMethodID(type, "setName", "(Ljava/lang/String;)V"),
                      env->NewStringUTF(name));
  return env;
}

void sleep(benchmark::State& state, const char* thread_name) {
  JNIEnv* const env = as_thread_named(thread_name, state);
  if (env == nullptr) return;
  jclass type = env->FindClass("java/lang/Thread");
  jmethodID method = env->GetStaticMethodID(type, "sleep", "(JI)V");
  measure_lateness(state, [=](Nanos length) {
    env->CallStaticVoidMethod(type, method, jlong{length / 1ms},
                              static_cast<jint>((length % 1ms).count()));
  });
}

void sleep_without_slack(benchmark::State& state) {
  const os::NoTimerSlack no_slack;
  sleep(state, "stock");
}

void yield(benchmark::State& state) {
  JNIEnv* const env = as_thread_named("hotprims", state);
  if (env == nullptr) return;
  jclass type = env->FindClass("java/lang/Thread");
  jmethodID method = env->GetStaticMethodID(type, "yield", "()V");
  while (state.KeepRunning()) env->CallStaticVoidMethod(type, method);
}

BENCHMARK_CAPTURE(sleep, stock, "stock")->Name("vm/stock")->Apply(for_each_length);
BENCHMARK(sleep_without_slack)->Name("vm/TimerSlack=1")->Apply(for_each_length);
BENCHMARK_CAPTURE(sleep, hotprims, "hotprims")->Name("vm/hotprims")->Apply(for_each_length);
BENCHMARK(yield)->Name("vm/yield");

}  // namespace
}  // namespace hotprims::bench
