#include "prims/vm/thread_object.hpp"

#include "prims/vm/jni.hpp"

namespace hotprims::vm {
namespace {

struct OsStateOffsets {
  std::size_t os_thread;  // in a JavaThread
  std::size_t state;      // in an OSThread
};

struct Layout {
  jclass thread_class;
  jfieldID eetop, id, name;
  jfieldID interrupted, holder;  // null where the release has none
  jfieldID status, task;         // in the holder, if there is one
  std::optional<OsStateOffsets> os_state;
};

constinit Layout layout{};

std::optional<OsStateOffsets> find_os_state(const Structs& structs) {
  auto os_thread = structs.offset_of("JavaThread", "_osthread");
  if (!os_thread) os_thread = structs.offset_of("Thread", "_osthread");
  if (!os_thread) return std::nullopt;
  if (const auto state = structs.offset_of("OSThread", "_state")) {
    return OsStateOffsets{os_thread.value(), state.value()};
  }
  // JDK 8 describes only the field that follows it.
  if (const auto next = structs.offset_of("OSThread", "_interrupted")) {
    return OsStateOffsets{os_thread.value(), next.value() - sizeof(int)};
  }
  return std::nullopt;
}

}  // namespace

Result<void> ThreadObject::resolve(JNIEnv* env, const Host& host) {
  jclass thread = BOOST_OUTCOME_TRYX(find_class(env, "java/lang/Thread"));
  layout.thread_class = static_cast<jclass>(env->NewGlobalRef(thread));
  layout.eetop = BOOST_OUTCOME_TRYX(find_field(env, thread, "eetop", "J"));
  layout.id = BOOST_OUTCOME_TRYX(find_field(env, thread, "tid", "J"));
  layout.name = BOOST_OUTCOME_TRYX(find_field(env, thread, "name", "Ljava/lang/String;"));
  if (host.release.has_interrupted_field()) {
    layout.interrupted = BOOST_OUTCOME_TRYX(find_field(env, thread, "interrupted", "Z"));
  }

  jclass holder = thread;
  const char* task = "target";
  if (host.release.has_field_holder()) {
    layout.holder =
        BOOST_OUTCOME_TRYX(find_field(env, thread, "holder", "Ljava/lang/Thread$FieldHolder;"));
    holder = BOOST_OUTCOME_TRYX(find_class(env, "java/lang/Thread$FieldHolder"));
    task = "task";
  }
  layout.status = BOOST_OUTCOME_TRYX(find_field(env, holder, "threadStatus", "I"));
  layout.task = BOOST_OUTCOME_TRYX(find_field(env, holder, task, "Ljava/lang/Runnable;"));
  layout.os_state = find_os_state(host.structs);
  return success();
}

std::byte* ThreadObject::vm_thread() const {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the VM stores its pointer in a long
  return reinterpret_cast<std::byte*>(env_->GetLongField(thread_, layout.eetop));
}

jlong ThreadObject::id() const { return env_->GetLongField(thread_, layout.id); }

jstring ThreadObject::name() const {
  return static_cast<jstring>(env_->GetObjectField(thread_, layout.name));
}

bool ThreadObject::has_own_code() const {
  return env_->IsSameObject(env_->GetObjectClass(thread_), layout.thread_class) == JNI_FALSE ||
         env_->GetObjectField(holder(), layout.task) != nullptr;
}

std::optional<bool> ThreadObject::take_interrupted() const {
  if (layout.interrupted == nullptr) return std::nullopt;
  // Clearing a flag that we saw clear could wipe out an interrupt that has just arrived.
  if (env_->GetBooleanField(thread_, layout.interrupted) == JNI_FALSE) return false;
  env_->SetBooleanField(thread_, layout.interrupted, JNI_FALSE);
  return true;
}

jint ThreadObject::status() const { return env_->GetIntField(holder(), layout.status); }

void ThreadObject::set_status(jint status) const {
  env_->SetIntField(holder(), layout.status, status);
}

volatile int* ThreadObject::os_state() const {
  if (!layout.os_state) return nullptr;
  auto* const os_thread = Structs::read<std::byte*>(vm_thread(), layout.os_state->os_thread);
  return reinterpret_cast<volatile int*>(os_thread + layout.os_state->state);
}

jobject ThreadObject::holder() const {
  return layout.holder == nullptr ? thread_ : env_->GetObjectField(thread_, layout.holder);
}

}  // namespace hotprims::vm
