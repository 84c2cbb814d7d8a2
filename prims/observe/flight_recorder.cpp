#include "prims/observe/flight_recorder.hpp"

#include <array>
#include <atomic>
#include <string_view>

#include "prims/observe/watch.hpp"
#include "prims/vm/jni.hpp"
#include "prims/vm/stock.hpp"
#include "prims/vm/thread_object.hpp"

namespace hotprims::observe {
namespace {

// The recorder changes settings under a lock of its own.
struct Event {
  std::string_view name;
  policy::Kind kind;
  jlong id = -1;  // differs between releases
  bool enabled = false;
  jlong threshold_ticks = 0;

  void publish(JNIEnv* env) const {
    const double nanos =
        static_cast<double>(threshold_ticks) / Jfr_getTimeConversionFactor(env, nullptr);
    // "infinity" is a valid threshold.
    set_waits_recorded(kind, enabled && nanos < 1e18 ? Nanos(static_cast<jlong>(nanos)) : kForever);
  }
};

constinit std::array events{Event{"jdk.ThreadSleep", policy::Kind::kSleep},
                            Event{"jdk.ThreadPark", policy::Kind::kPark},
                            Event{"jdk.JavaMonitorWait", policy::Kind::kObjectWait}};

constinit std::atomic<void (*)(JNIEnv*)> bind_on_start{nullptr};

constexpr jsize kLongestName = 32;

bool has_text(JNIEnv* env, jobject string, std::string_view text) {
  return string != nullptr &&
         vm::utf8_prefix<kLongestName>(env, static_cast<jstring>(string)).data() == text;
}

Result<jobject> unless_thrown(JNIEnv* env, jobject result) {
  if (env->ExceptionCheck() == JNI_FALSE) return result;
  env->ExceptionClear();
  return error("the Flight Recorder would not list its events");
}

Result<jobject> call(JNIEnv* env, jobject object, const char* name, const char* descriptor) {
  jmethodID method =
      BOOST_OUTCOME_TRYX(vm::find_method(env, env->GetObjectClass(object), name, descriptor));
  return unless_thrown(env, env->CallObjectMethod(object, method));
}

Result<jobjectArray> list_event_types(JNIEnv* env) {
  jclass type = BOOST_OUTCOME_TRYX(vm::find_class(env, "jdk/jfr/internal/MetadataRepository"));
  jmethodID get = BOOST_OUTCOME_TRYX(
      vm::find_static_method(env, type, "getInstance", "()Ljdk/jfr/internal/MetadataRepository;"));
  jobject all = BOOST_OUTCOME_TRYX(unless_thrown(env, env->CallStaticObjectMethod(type, get)));
  jobject list =
      BOOST_OUTCOME_TRYX(call(env, all, "getRegisteredEventTypes", "()Ljava/util/List;"));
  return static_cast<jobjectArray>(
      BOOST_OUTCOME_TRYX(call(env, list, "toArray", "()[Ljava/lang/Object;")));
}

// A recording may be under way, with settings that we have not seen made.
Result<void> read_settings(JNIEnv* env, jobject event_type, Event& event) {
  jobject settings = BOOST_OUTCOME_TRYX(
      call(env, event_type, "getPlatformEventType", "()Ljdk/jfr/internal/PlatformEventType;"));
  jclass type = env->GetObjectClass(settings);
  jfieldID enabled = BOOST_OUTCOME_TRYX(vm::find_field(env, type, "enabled", "Z"));
  jfieldID threshold = BOOST_OUTCOME_TRYX(vm::find_field(env, type, "thresholdTicks", "J"));
  event.enabled = env->GetBooleanField(settings, enabled) == JNI_TRUE;
  event.threshold_ticks = env->GetLongField(settings, threshold);
  return success();
}

Result<void> note_type(JNIEnv* env, jobject event_type) {
  jobject name = BOOST_OUTCOME_TRYX(call(env, event_type, "getName", "()Ljava/lang/String;"));
  for (Event& event : events) {
    if (!has_text(env, name, event.name)) continue;
    jmethodID get_id =
        BOOST_OUTCOME_TRYX(vm::find_method(env, env->GetObjectClass(event_type), "getId", "()J"));
    event.id = env->CallLongMethod(event_type, get_id);
    BOOST_OUTCOME_TRYV(unless_thrown(env, nullptr));
    BOOST_OUTCOME_TRYV(read_settings(env, event_type, event));
  }
  return success();
}

}  // namespace

void when_flight_recorder_starts(void (*bind)(JNIEnv*)) { bind_on_start = bind; }

void notice_flight_recorder(JNIEnv* env, jobject starting_thread) {
  if (bind_on_start.load(std::memory_order_relaxed) == nullptr) return;
  if (!has_text(env, vm::ThreadObject(env, starting_thread).name(), "JFR Periodic Tasks")) return;
  if (auto* const bind = bind_on_start.exchange(nullptr)) bind(env);
}

Result<void> prepare_flight_recorder(JNIEnv* env) {
  jobjectArray types = BOOST_OUTCOME_TRYX(list_event_types(env));
  for (jsize i = 0, count = env->GetArrayLength(types); i < count; ++i) {
    const vm::LocalFrame frame(env);
    BOOST_OUTCOME_TRYV(note_type(env, env->GetObjectArrayElement(types, i)));
  }
  return success();
}

void follow_flight_recorder(JNIEnv* env) {
  for (const Event& event : events) event.publish(env);
}

void Jfr_setEnabled(JNIEnv* env, jobject jvm, jlong event, jboolean enabled) {
  for (Event& ours : events) {
    if (ours.id != event) continue;
    ours.enabled = enabled == JNI_TRUE;
    ours.publish(env);
  }
  vm::call_stock<&Jfr_setEnabled>(env, jvm, event, enabled);
}

jboolean Jfr_setThreshold(JNIEnv* env, jobject jvm, jlong event, jlong ticks) {
  for (Event& ours : events) {
    if (ours.id != event) continue;
    ours.threshold_ticks = ticks;
    ours.publish(env);
  }
  return vm::call_stock<&Jfr_setThreshold>(env, jvm, event, ticks);
}

jdouble Jfr_getTimeConversionFactor(JNIEnv* env, jobject jvm) {
  return vm::call_stock<&Jfr_getTimeConversionFactor>(env, jvm);
}

}  // namespace hotprims::observe
