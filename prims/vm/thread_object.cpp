#include "prims/vm/thread_object.hpp"

#include <atomic>

#include "prims/vm/jni.hpp"

namespace hotprims::vm {
namespace {

struct Layout {
  jclass future;
  jfieldID eetop, id, name, blocker;
  jfieldID interrupted, holder;  // null where the release has none
  jfieldID status;               // in the holder, if there is one
};

constinit Layout layout{};

}  // namespace

// The VM's exports tell which fields to expect. To try one that is not there would throw, before
// the classes of exceptions are ready.
Result<void> ThreadObject::resolve(JNIEnv* env, const Host& host) {
  jclass thread = BOOST_OUTCOME_TRYX(find_class(env, "java/lang/Thread"));
  layout.eetop = BOOST_OUTCOME_TRYX(find_field(env, thread, "eetop", "J"));
  layout.id = BOOST_OUTCOME_TRYX(find_field(env, thread, "tid", "J"));
  layout.name = BOOST_OUTCOME_TRYX(find_field(env, thread, "name", "Ljava/lang/String;"));
  layout.blocker = BOOST_OUTCOME_TRYX(find_field(env, thread, "parkBlocker", "Ljava/lang/Object;"));
  jclass future = BOOST_OUTCOME_TRYX(find_class(env, "java/util/concurrent/Future"));
  layout.future = static_cast<jclass>(env->NewGlobalRef(future));
  if (!host.libjvm.symbol<void>("JVM_IsInterrupted")) {
    layout.interrupted = BOOST_OUTCOME_TRYX(find_field(env, thread, "interrupted", "Z"));
  }

  jclass holder = thread;
  if (host.libjvm.symbol<void>("JVM_CurrentCarrierThread")) {
    layout.holder =
        BOOST_OUTCOME_TRYX(find_field(env, thread, "holder", "Ljava/lang/Thread$FieldHolder;"));
    holder = BOOST_OUTCOME_TRYX(find_class(env, "java/lang/Thread$FieldHolder"));
  }
  layout.status = BOOST_OUTCOME_TRYX(find_field(env, holder, "threadStatus", "I"));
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

jobject ThreadObject::park_blocker() const { return env_->GetObjectField(thread_, layout.blocker); }

std::optional<bool> ThreadObject::take_interrupted() const {
  if (layout.interrupted == nullptr) return std::nullopt;
  // Clearing a flag that we saw clear could wipe out an interrupt that has just arrived.
  if (env_->GetBooleanField(thread_, layout.interrupted) == JNI_FALSE) return false;
  // JNI reads even a volatile field plainly. We must see all that the interrupter wrote before it.
  std::atomic_thread_fence(std::memory_order_acquire);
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

bool is_future(JNIEnv* env, jobject object) {
  return object != nullptr && env->IsInstanceOf(object, layout.future) == JNI_TRUE;
}

bool has_virtual_threads() { return layout.holder != nullptr; }

bool hides_interrupt_flag() { return layout.interrupted == nullptr; }

}  // namespace hotprims::vm
