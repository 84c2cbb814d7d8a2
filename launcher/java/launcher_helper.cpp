#include "launcher/java/launcher_helper.hpp"

namespace hotprims::launcher {
namespace {

using vm::JavaResult;

constexpr jboolean kErrorsToStderr = JNI_TRUE;
constexpr jint kJni21 = 0x0015'0000;

}  // namespace

LauncherHelper::LauncherHelper(JNIEnv* env, const os::SharedLibrary& libjvm) : env_(env) {
  // FindClass would go through the application's class loader, which may be the user's own.
  if (auto find = libjvm.symbol<jclass(JNIEnv*, const char*)>("JVM_FindClassFromBootLoader")) {
    find_boot_class_ = find.value();
  }
}

template <typename T>
JavaResult<T> LauncherHelper::checked(T value) {
  BOOST_OUTCOME_TRYV(checked());
  return value;
}

JavaResult<void> LauncherHelper::checked() {
  if (env_->ExceptionCheck() == JNI_TRUE) return vm::kPendingException;
  return success();
}

JavaResult<jclass> LauncherHelper::boot_class(const char* name) {
  jclass type = find_boot_class_ != nullptr ? find_boot_class_(env_, name) : nullptr;
  return checked(type != nullptr ? type : env_->FindClass(name));
}

JavaResult<void> LauncherHelper::print_version(Stream stream, bool more_follows) {
  const bool is_jdk8 = env_->GetVersion() == JNI_VERSION_1_8;
  jclass type =
      BOOST_OUTCOME_TRYX(boot_class(is_jdk8 ? "sun/misc/Version" : "java/lang/VersionProps"));
  const char* const name = more_follows && env_->GetVersion() < kJni21 ? "println" : "print";
  jmethodID print =
      BOOST_OUTCOME_TRYX(checked(env_->GetStaticMethodID(type, name, is_jdk8 ? "()V" : "(Z)V")));
  env_->CallStaticVoidMethod(type, print, stream == Stream::kStderr ? JNI_TRUE : JNI_FALSE);
  return checked();
}

JavaResult<jobject> LauncherHelper::platform_string(jclass helper, const std::string& text) {
  jmethodID decode = BOOST_OUTCOME_TRYX(
      checked(env_->GetStaticMethodID(helper, "makePlatformString", "(Z[B)Ljava/lang/String;")));
  const auto size = static_cast<jsize>(text.size());
  jbyteArray bytes = BOOST_OUTCOME_TRYX(checked(env_->NewByteArray(size)));
  env_->SetByteArrayRegion(bytes, 0, size, reinterpret_cast<const jbyte*>(text.data()));
  jobject string = env_->CallStaticObjectMethod(helper, decode, kErrorsToStderr, bytes);
  env_->DeleteLocalRef(bytes);
  return checked(string);
}

JavaResult<LauncherHelper::Main> LauncherHelper::load_main(const LaunchPlan& plan) {
  jclass helper = BOOST_OUTCOME_TRYX(boot_class("sun/launcher/LauncherHelper"));
  jmethodID load = BOOST_OUTCOME_TRYX(checked(env_->GetStaticMethodID(
      helper, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;")));
  jobject target = BOOST_OUTCOME_TRYX(platform_string(helper, plan.target));
  jobject type = BOOST_OUTCOME_TRYX(checked(env_->CallStaticObjectMethod(
      helper, load, kErrorsToStderr, static_cast<jint>(plan.mode), target)));

  jclass string = BOOST_OUTCOME_TRYX(boot_class("java/lang/String"));
  const auto count = static_cast<jsize>(plan.arguments.size());
  jobjectArray arguments =
      BOOST_OUTCOME_TRYX(checked(env_->NewObjectArray(count, string, nullptr)));
  jsize index = 0;
  for (const std::string& text : plan.arguments) {
    jobject argument = BOOST_OUTCOME_TRYX(platform_string(helper, text));
    env_->SetObjectArrayElement(arguments, index++, argument);
    BOOST_OUTCOME_TRYV(checked());
    env_->DeleteLocalRef(argument);
  }

  Main main{static_cast<jclass>(type), arguments};
  read_kind_of_main(helper, main);
  return main;
}

// From JDK 21 on, main may be an instance method, and may take no arguments. JDK 21 says which in
// the bits of one field, and JDK 25 in two fields. Where neither exists, main is the classic one.
void LauncherHelper::read_kind_of_main(jclass helper, Main& main) {
  if (env_->GetVersion() < kJni21) return;
  const auto field = [&](const char* name, const char* descriptor) {
    jfieldID found = env_->GetStaticFieldID(helper, name, descriptor);
    env_->ExceptionClear();
    return found;
  };
  if (jfieldID is_static = field("isStaticMain", "Z")) {
    jfieldID takes_none = field("noArgMain", "Z");
    main.is_static = env_->GetStaticBooleanField(helper, is_static) == JNI_TRUE;
    main.takes_arguments =
        takes_none == nullptr || env_->GetStaticBooleanField(helper, takes_none) == JNI_FALSE;
  } else if (jfieldID kind = field("mainType", "I")) {
    const jint bits = env_->GetStaticIntField(helper, kind);
    main.takes_arguments = (bits & 1) == 0;
    main.is_static = (bits & 2) == 0;
  }
}

JavaResult<void> LauncherHelper::call(const Main& main) {
  const char* const descriptor = main.takes_arguments ? "([Ljava/lang/String;)V" : "()V";
  if (main.is_static) {
    jmethodID method =
        BOOST_OUTCOME_TRYX(checked(env_->GetStaticMethodID(main.type, "main", descriptor)));
    env_->CallStaticVoidMethod(main.type, method, main.arguments);
    return checked();
  }
  jmethodID construct = BOOST_OUTCOME_TRYX(checked(env_->GetMethodID(main.type, "<init>", "()V")));
  jobject object = BOOST_OUTCOME_TRYX(checked(env_->NewObject(main.type, construct)));
  jmethodID method = BOOST_OUTCOME_TRYX(checked(env_->GetMethodID(main.type, "main", descriptor)));
  env_->CallVoidMethod(object, method, main.arguments);
  return checked();
}

}  // namespace hotprims::launcher
