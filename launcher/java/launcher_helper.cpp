#include "launcher/java/launcher_helper.hpp"

namespace hotprims::launcher {
namespace {

using vm::JavaResult;

constexpr jboolean kErrorsToStderr = JNI_TRUE;

}  // namespace

LauncherHelper::LauncherHelper(JNIEnv* env, const os::SharedLibrary& libjvm, Dialect dialect)
    : env_(env), dialect_(dialect) {
  // FindClass would go through the application's class loader, which may be the user's own.
  if (auto find = libjvm.symbol<jclass(JNIEnv*, const char*)>("JVM_FindClassFromBootLoader")) {
    find_boot_class_ = find.value();
  }
}

JavaResult<void> LauncherHelper::checked() {
  if (env_->ExceptionCheck() == JNI_TRUE) return vm::kPendingException;
  return success();
}

JavaResult<jclass> LauncherHelper::boot_class(const char* name) {
  jclass type = find_boot_class_ != nullptr ? find_boot_class_(env_, name) : nullptr;
  return checked(type != nullptr ? type : env_->FindClass(name));
}

JavaResult<jobject> LauncherHelper::string(const std::string& text) {
  if (decode_ == nullptr) {
    helper_ = BOOST_OUTCOME_TRYX(boot_class(kClassName));
    decode_ = BOOST_OUTCOME_TRYX(
        checked(env_->GetStaticMethodID(helper_, "makePlatformString", "(Z[B)Ljava/lang/String;")));
  }
  const auto size = static_cast<jsize>(text.size());
  jbyteArray bytes = BOOST_OUTCOME_TRYX(checked(env_->NewByteArray(size)));
  env_->SetByteArrayRegion(bytes, 0, size, reinterpret_cast<const jbyte*>(text.data()));
  jobject decoded = env_->CallStaticObjectMethod(helper_, decode_, kErrorsToStderr, bytes);
  env_->DeleteLocalRef(bytes);
  return checked(decoded);
}

JavaResult<jobjectArray> LauncherHelper::strings(const Arguments& texts) {
  jclass type = BOOST_OUTCOME_TRYX(boot_class("java/lang/String"));
  const auto count = static_cast<jsize>(texts.size());
  jobjectArray array = BOOST_OUTCOME_TRYX(checked(env_->NewObjectArray(count, type, nullptr)));
  jsize index = 0;
  for (const std::string& text : texts) {
    jobject element = BOOST_OUTCOME_TRYX(string(text));
    env_->SetObjectArrayElement(array, index++, element);
    BOOST_OUTCOME_TRYV(checked());
    env_->DeleteLocalRef(element);
  }
  return array;
}

JavaResult<LauncherHelper::Main> LauncherHelper::load_main(const LaunchPlan& plan) {
  jobject target = BOOST_OUTCOME_TRYX(string(plan.target));
  jmethodID load = BOOST_OUTCOME_TRYX(checked(env_->GetStaticMethodID(
      helper_, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;")));
  jobject type = BOOST_OUTCOME_TRYX(checked(env_->CallStaticObjectMethod(
      helper_, load, kErrorsToStderr, static_cast<jint>(plan.mode), target)));
  return Main{static_cast<jclass>(type), BOOST_OUTCOME_TRYX(strings(plan.arguments))};
}

// LauncherHelper has chosen the method. Releases, and even updates, differ in how it says which.
JavaResult<LauncherHelper::MainKind> LauncherHelper::kind_of_main(jclass main_class) {
  if (!dialect_.has_instance_mains()) return MainKind{};
  const auto field = [this](const char* name, const char* descriptor) {
    jfieldID found = env_->GetStaticFieldID(helper_, name, descriptor);
    env_->ExceptionClear();
    return found;
  };
  if (jfieldID kind = dialect_.release == 21 ? field("mainType", "I") : nullptr) {
    const jint bits = env_->GetStaticIntField(helper_, kind);
    return MainKind{(bits & 2) == 0, (bits & 1) == 0};
  }
  jfieldID is_static = field("isStaticMain", "Z");
  jfieldID takes_none = field("noArgMain", "Z");
  if (is_static == nullptr || takes_none == nullptr) return first_main_of(main_class);
  return MainKind{env_->GetStaticBooleanField(helper_, is_static) == JNI_TRUE,
                  env_->GetStaticBooleanField(helper_, takes_none) == JNI_FALSE};
}

// Where it does not say, as on 22.0.1, the JDK's launcher tries each kind in this order. The first
// try initialises the class, and what that throws is the program's own failure.
JavaResult<LauncherHelper::MainKind> LauncherHelper::first_main_of(jclass type) {
  jclass no_such_method = BOOST_OUTCOME_TRYX(boot_class("java/lang/NoSuchMethodError"));
  for (const bool takes_arguments : {true, false}) {
    for (const bool is_static : {true, false}) {
      const MainKind kind{is_static, takes_arguments};
      if (find_main(type, kind) != nullptr) return kind;
      jthrowable thrown = env_->ExceptionOccurred();
      env_->ExceptionClear();
      if (env_->IsInstanceOf(thrown, no_such_method) == JNI_TRUE) continue;
      env_->Throw(thrown);
      return vm::kPendingException;
    }
  }
  return MainKind{};
}

jmethodID LauncherHelper::find_main(jclass type, MainKind kind) {
  const char* const descriptor = kind.takes_arguments ? "([Ljava/lang/String;)V" : "()V";
  return kind.is_static ? env_->GetStaticMethodID(type, "main", descriptor)
                        : env_->GetMethodID(type, "main", descriptor);
}

JavaResult<void> LauncherHelper::prepare(Main& main) {
  const MainKind kind = BOOST_OUTCOME_TRYX(kind_of_main(main.type));
  if (!kind.is_static) {
    jmethodID construct =
        BOOST_OUTCOME_TRYX(checked(env_->GetMethodID(main.type, "<init>", "()V")));
    main.receiver = BOOST_OUTCOME_TRYX(checked(env_->NewObject(main.type, construct)));
  }
  main.method = find_main(main.type, kind);
  return checked();
}

JavaResult<void> LauncherHelper::call(const Main& main) {
  if (main.receiver != nullptr) {
    env_->CallVoidMethod(main.receiver, main.method, main.arguments);
  } else {
    env_->CallStaticVoidMethod(main.type, main.method, main.arguments);
  }
  return checked();
}

}  // namespace hotprims::launcher
