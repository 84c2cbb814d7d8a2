#include "prims/observe/management.hpp"

#include "prims/observe/watch.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/stock.hpp"
#include "prims/wait/engine.hpp"

namespace hotprims::observe {
namespace {

jfieldID thread_id_field = nullptr;
jfieldID waited_time_field = nullptr;

void add_time_outside_vm(JNIEnv* env, jobjectArray infos) {
  if (env->ExceptionCheck() == JNI_TRUE || infos == nullptr) return;
  const auto outside = wait::engine().ledger().times_outside_vm();
  if (outside.empty()) return;
  for (jsize i = 0, count = env->GetArrayLength(infos); i < count; ++i) {
    jobject info = env->GetObjectArrayElement(infos, i);
    if (info == nullptr) continue;  // The thread is not alive.
    const jlong in_vm = env->GetLongField(info, waited_time_field);
    const auto found = outside.find(env->GetLongField(info, thread_id_field));
    if (in_vm >= 0 && found != outside.end()) {  // It is -1 while monitoring is off.
      env->SetLongField(info, waited_time_field, in_vm + found->second / 1ms);
    }
    env->DeleteLocalRef(info);
  }
}

}  // namespace

Result<void> prepare_management(JNIEnv* env) {
  jclass info = BOOST_OUTCOME_TRYX(vm::find_class(env, "java/lang/management/ThreadInfo"));
  thread_id_field = BOOST_OUTCOME_TRYX(vm::find_field(env, info, "threadId", "J"));
  waited_time_field = BOOST_OUTCOME_TRYX(vm::find_field(env, info, "waitedTime", "J"));
  return success();
}

void ThreadImpl_setContentionMonitoring(JNIEnv* env, jclass type, jboolean on) {
  vm::call_stock<&ThreadImpl_setContentionMonitoring>(env, type, on);
  set_waits_summed(on == JNI_TRUE);
}

void ThreadImpl_getThreadInfo(JNIEnv* env, jclass type, jlongArray ids, jint depth,
                              jobjectArray infos) {
  vm::call_stock<&ThreadImpl_getThreadInfo>(env, type, ids, depth, infos);
  add_time_outside_vm(env, infos);
}

jobjectArray ThreadImpl_dumpThreads(JNIEnv* env, jclass type, jlongArray ids, jboolean monitors,
                                    jboolean synchronizers, jint depth) {
  jobjectArray infos =
      vm::call_stock<&ThreadImpl_dumpThreads>(env, type, ids, monitors, synchronizers, depth);
  add_time_outside_vm(env, infos);
  return infos;
}

void ThreadImpl_resetContentionTimes(JNIEnv* env, jclass type, jlong thread_id) {
  vm::call_stock<&ThreadImpl_resetContentionTimes>(env, type, thread_id);
  wait::engine().ledger().reset_time_outside_vm(thread_id);
}

}  // namespace hotprims::observe
