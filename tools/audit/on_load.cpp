#include "tools/audit/on_load.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <span>

#include "launcher/jdk/vm.hpp"
#include "native/registry/jni_override.hpp"
#include "prims/vm/jni.hpp"
#include "tools/audit/jni_name.hpp"
#include "tools/classfile/signature.hpp"

namespace hotprims::audit {
namespace {

std::FILE* records = nullptr;

void record(std::string_view word, std::string_view a = "", std::string_view b = "",
            std::string_view c = "") {
  for (const std::string_view field : {word, a, b, c}) {
    std::fwrite(field.data(), 1, field.size(), records);
    std::fputc('\0', records);
  }
  std::fflush(records);
}

std::string call_for_text(JNIEnv* env, jobject object, const char* method) {
  const vm::LocalFrame frame(env);
  auto* const text = static_cast<jstring>(env->CallObjectMethod(
      object, env->GetMethodID(env->GetObjectClass(object), method, "()Ljava/lang/String;")));
  env->ExceptionClear();
  const char* const bytes = text != nullptr ? env->GetStringUTFChars(text, nullptr) : nullptr;
  if (bytes == nullptr) return "";
  std::string copy = bytes;
  env->ReleaseStringUTFChars(text, bytes);
  return copy;
}

class Observer : public native::JniOverride<Observer> {
 public:
  explicit Observer(JNIEnv* env) : JniOverride(env) {
    class_ = static_cast<jclass>(env->NewGlobalRef(env->FindClass("java/lang/Class")));
    for_name_ = env->GetStaticMethodID(
        class_, "forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;");
    jclass loaders = env->FindClass("java/lang/ClassLoader");
    loader_ = env->NewGlobalRef(env->CallStaticObjectMethod(
        loaders,
        env->GetStaticMethodID(loaders, "getSystemClassLoader", "()Ljava/lang/ClassLoader;")));
    FindClass = &find_class;
    RegisterNatives = &register_natives;
  }

 private:
  // Does not initialise the class. In real use its initialiser is what loads the library, and is
  // under way already.
  static jclass find_class(JNIEnv* env, const char* name) {
    const Observer& self = of(env);
    if (name != nullptr && name[0] != '[' && !is_jdk_class(name) &&
        !std::string_view(name).contains('.')) {
      jobject type = env->CallStaticObjectMethod(self.class_, self.for_name_,
                                                 env->NewStringUTF(classfile::dotted(name).c_str()),
                                                 JNI_FALSE, self.loader_);
      if (env->ExceptionCheck() == JNI_FALSE) return static_cast<jclass>(type);
      env->ExceptionClear();
    }
    return self.real().FindClass(env, name);
  }

  // Goes on past a row that the VM refuses, to find them all in one run.
  static jint register_natives(JNIEnv* env, jclass type, const JNINativeMethod* rows, jint count) {
    const Observer& self = of(env);
    if (type == nullptr || env->ExceptionCheck() == JNI_TRUE) return JNI_ERR;
    const std::string name = classfile::slashed(call_for_text(env, type, "getName"));
    for (const JNINativeMethod& row :
         std::span(rows, static_cast<std::size_t>(std::max(count, 0)))) {
      const bool is_accepted = self.real().RegisterNatives(env, type, &row, 1) == JNI_OK;
      env->ExceptionClear();
      if (is_accepted && row.fnPtr == nullptr) continue;  // That unbinds the method.
      record(is_accepted ? kAccepted : kRefused, name, row.name, row.signature);
    }
    return JNI_OK;
  }

  jclass class_;
  jmethodID for_name_;
  jobject loader_;
};

void record_end(JNIEnv* env, jint version) {
  if (jthrowable thrown = env->ExceptionOccurred()) {
    env->ExceptionClear();
    // A class that JNI_OnLoad has initialised could not load the library in its own way.
    const bool is_ours =
        env->IsInstanceOf(thrown, env->FindClass("java/lang/UnsatisfiedLinkError")) == JNI_TRUE;
    return record(is_ours ? kNotRun : kFailed,
                  concat("JNI_OnLoad threw ", call_for_text(env, thrown, "toString")));
  }
  JavaVM* vm = nullptr;
  void* unused = nullptr;
  env->GetJavaVM(&vm);
  if (version > env->GetVersion() || vm->GetEnv(&unused, version) != JNI_OK) {
    return record(kFailed, concat("JNI_OnLoad returned ", version,
                                  ", which is no JNI version that this JDK has"));
  }
  record(kReturned);
}

Result<void> load_and_run(const LoadPlan& plan) {
  const auto libjvm = BOOST_OUTCOME_TRYX(launcher::load_libjvm(plan.jdk));
  JNIEnv* const env = BOOST_OUTCOME_TRYX(launcher::create_vm(libjvm, plan.vm_options));
  JavaVM* vm = nullptr;
  env->GetJavaVM(&vm);

  record(kStarted);
  jint (*on_load)(JavaVM*, void*) = nullptr;
  for (const std::string& path : plan.libraries) {
    const auto library = BOOST_OUTCOME_TRYX(os::SharedLibrary::load(path, RTLD_LAZY));
    if (&path != &plan.libraries.back() || !plan.has_on_load) continue;
    on_load = BOOST_OUTCOME_TRYX(library.symbol<jint(JavaVM*, void*)>("JNI_OnLoad"));
  }
  record(kLoaded);
  if (on_load == nullptr) {
    record(kReturned);
    return success();
  }
  const Observer observer(env);
  record_end(env, on_load(vm, nullptr));
  return success();
}

}  // namespace

void run_on_load(const LoadPlan& plan) {
  records = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
  if (records == nullptr) return;
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  if (const auto ran = load_and_run(plan); !ran) record(kNotRun, ran.error().message);
}

}  // namespace hotprims::audit
