#include "native/registry/vm_rows.hpp"

#include <utility>

#include "native/registry/jni_override.hpp"
#include "prims/vm/jni.hpp"

namespace hotprims::native {
namespace {

// Notes one class's registrations, and does not make them.
class Recorder : public JniOverride<Recorder> {
 public:
  Recorder(JNIEnv* env, jclass type)
      : JniOverride(env),
        type_(env->NewGlobalRef(type)) {  // It is used from within another native frame.
    RegisterNatives = &record;
  }
  ~Recorder() { own_env()->DeleteGlobalRef(type_); }

  std::vector<VmRow> take_rows() { return std::exchange(rows_, {}); }

 private:
  static jint record(JNIEnv* env, jclass type, const JNINativeMethod* methods, jint count) {
    const Recorder& self = of(env);
    // The call may initialise other classes, which must get their natives.
    if (env->IsSameObject(type, self.type_) == JNI_FALSE) {
      return self.real().RegisterNatives(env, type, methods, count);
    }
    for (const JNINativeMethod& method : std::span(methods, static_cast<std::size_t>(count))) {
      self.rows_.push_back({method.name, method.signature, method.fnPtr});
    }
    return JNI_OK;
  }

  jobject type_;
  mutable std::vector<VmRow> rows_;
};

bool declares(JNIEnv* env, jclass type, const NativeMethod& method) {
  return vm::find_method(env, type, method.name, method.descriptor) ||
         vm::find_static_method(env, type, method.name, method.descriptor);
}

}  // namespace

Result<std::vector<VmRow>> registered_rows(JNIEnv* env, jclass type) {
  jmethodID register_natives =
      BOOST_OUTCOME_TRYX(vm::find_static_method(env, type, "registerNatives", "()V"));
  Recorder recorder(env, type);
  env->CallStaticVoidMethod(type, register_natives);
  if (env->ExceptionCheck() == JNI_TRUE) {
    env->ExceptionClear();
    return error("this JDK's registerNatives() threw an exception");
  }
  return recorder.take_rows();
}

std::vector<VmRow> exported_rows(JNIEnv* env, jclass type, const Table& table, int release,
                                 const os::SharedLibrary& library) {
  std::vector<VmRow> rows;
  for (const Row& row : table.rows) {
    if (!row.method.releases.include(release) || !declares(env, type, row.method)) continue;
    if (const auto function = library.symbol<void>(row.symbol)) {
      rows.push_back({row.method.name, row.method.descriptor, function.value()});
    }
  }
  return rows;
}

}  // namespace hotprims::native
