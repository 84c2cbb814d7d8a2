#include "native/entry/bridge.hpp"

#include <atomic>
#include <mutex>

#include "hotprims/register_natives.hpp"
#include "native/entry/boot_classes.hpp"
#include "native/entry/control.hpp"
#include "prims/base/log.hpp"
#include "prims/vm/host.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::native {
namespace {

constexpr const char* kBridge = "hotprims/vm/Bridge";
constexpr const char* kRegistrar = "hotprims/vm/Registrar";

jbyteArray Bridge_answer(JNIEnv* env, jclass /*type*/, jbyteArray request) {
  return vm::to_byte_array(env, answer(env, vm::bytes_of(env, request)).encoded());
}

// Turns a pending exception into an Error, with its toString().
Result<void> unless_thrown(JNIEnv* env) {
  jthrowable thrown = env->ExceptionOccurred();
  if (thrown == nullptr) return success();
  env->ExceptionClear();
  jmethodID to_string = BOOST_OUTCOME_TRYX(
      vm::find_method(env, env->GetObjectClass(thrown), "toString", "()Ljava/lang/String;"));
  auto* const text = static_cast<jstring>(env->CallObjectMethod(thrown, to_string));
  env->ExceptionClear();
  if (text == nullptr) return error("the VM threw an exception");
  return error(to_standard_utf8(vm::utf8_prefix<256>(env, text).data()));
}

// The bridge comes last, so whoever finds it finds the rest.
Result<void> define_classes(JNIEnv* env) {
  static constinit std::size_t defined = 0;
  for (const std::string_view file : boot_classes().subspan(defined)) {
    jclass type = env->DefineClass(nullptr, nullptr, reinterpret_cast<const jbyte*>(file.data()),
                                   static_cast<jsize>(file.size()));
    BOOST_OUTCOME_TRYV(unless_thrown(env));
    if (++defined == boot_classes().size()) {
      constexpr NativeMethod kAnswer = native_method<&Bridge_answer>("answer", "([B)[B");
      if (const auto refusal = register_row(env, type, kBridge, kAnswer)) return error(*refusal);
    }
    env->DeleteLocalRef(type);
  }
  return success();
}

Result<jclass> boot_class(JNIEnv* env, const char* name) {
  static constinit std::mutex lock;
  {
    const std::scoped_lock locked(lock);
    BOOST_OUTCOME_TRYV(define_classes(env));
  }
  return vm::find_class(env, name);
}

Result<void> call_registrar(JNIEnv* env, const char* method) {
  const vm::LocalFrame frame(env);
  jclass type = BOOST_OUTCOME_TRYX(boot_class(env, kRegistrar));
  jmethodID id = BOOST_OUTCOME_TRYX(vm::find_static_method(env, type, method, "()V"));
  env->CallStaticVoidMethod(type, id);
  if (const auto done = unless_thrown(env); !done) {
    return error("cannot register the MXBean: ", done.error().message);
  }
  return success();
}

jclass (*stock_find_loaded_class)(JNIEnv*, jobject, jstring) = nullptr;

// A class loader that is written in Java first runs when the VM has started, as for the main class.
jclass find_loaded_class(JNIEnv* env, jobject loader, jstring name) {
  static constinit std::atomic<bool> has_come{false};
  if (!has_come.load(std::memory_order_relaxed) && !has_come.exchange(true)) {
    if (const auto begun = call_registrar(env, "begin"); !begun) log::warn(begun.error().message);
  }
  return stock_find_loaded_class(env, loader, name);
}

Result<Reply> ask(JNIEnv* env, std::string_view request) {
  const vm::LocalFrame frame(env);
  jobject bridge = BOOST_OUTCOME_TRYX(new_bridge(env));
  jmethodID apply =
      BOOST_OUTCOME_TRYX(vm::find_method(env, env->GetObjectClass(bridge), "apply", "([B)[B"));
  jbyteArray bytes = vm::to_byte_array(env, request);
  BOOST_OUTCOME_TRYV(unless_thrown(env));
  bytes = static_cast<jbyteArray>(env->CallObjectMethod(bridge, apply, bytes));
  BOOST_OUTCOME_TRYV(unless_thrown(env));
  return Reply::decode(vm::bytes_of(env, bytes));
}

}  // namespace

Result<jobject> new_bridge(JNIEnv* env) {
  jclass type = BOOST_OUTCOME_TRYX(boot_class(env, kBridge));
  jobject bridge = env->AllocObject(type);
  BOOST_OUTCOME_TRYV(unless_thrown(env));
  return bridge;
}

Reply ask_through_bridge(JNIEnv* env, std::string_view request) {
  auto reply = ask(env, request);
  return reply ? std::move(reply).value() : Reply{Reply::Code::kUnbound, reply.error().message};
}

Result<void> register_bean(JNIEnv* env) { return call_registrar(env, "register"); }

Result<void> register_bean_once_started() {
  return vm::intercept(vm::Host::found(), "JVM_FindLoadedClass", &find_loaded_class,
                       stock_find_loaded_class);
}

}  // namespace hotprims::native
