#include "prims/vm/thread_object.hpp"

#include "prims/vm/jni.hpp"

namespace hotprims::vm {
namespace {

struct Layout {
  jclass thread_class;
  jfieldID eetop, id, name;
  jfieldID interrupted, holder;  // null where the release has none
  jfieldID status, task;         // in the holder, if there is one
};

constinit Layout layout{};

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

jobject ThreadObject::holder() const {
  return layout.holder == nullptr ? thread_ : env_->GetObjectField(thread_, layout.holder);
}

}  // namespace hotprims::vm
