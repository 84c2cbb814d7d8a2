#include "prims/vm/vm_thread.hpp"

#include "prims/vm/thread_object.hpp"

namespace hotprims::vm {
namespace {

// HotSpot's JavaThreadState.
constexpr int kThreadInNative = 4;
constexpr int kThreadBlocked = 10;

struct Offsets {
  std::ptrdiff_t env;                                  // in a JavaThread
  std::optional<std::size_t> os_thread, thread_state;  // in a JavaThread
  std::optional<std::size_t> os_state;                 // in an OSThread
};

constinit Offsets offsets{};

}  // namespace

Result<void> VmThread::resolve(JNIEnv* env, const Host& host) {
  auto* const current_thread = BOOST_OUTCOME_TRYX(host.libjvm.symbol<jobject(JNIEnv*, jclass)>(
      has_virtual_threads() ? "JVM_CurrentCarrierThread" : "JVM_CurrentThread"));
  const std::byte* const self = ThreadObject(env, current_thread(env, nullptr)).vm_thread();
  if (self == nullptr) return error("this VM does not link a Thread to its JavaThread");
  offsets.env = reinterpret_cast<std::byte*>(env) - self;

  const auto offset_of = [&host](const char* type, const char* field) {
    const auto offset = host.structs.offset_of(type, field);
    return offset ? std::optional(offset.value()) : std::nullopt;
  };
  offsets.os_thread = offset_of("JavaThread", "_osthread");
  if (!offsets.os_thread) offsets.os_thread = offset_of("Thread", "_osthread");

  offsets.os_state = offset_of("OSThread", "_state");
  if (!offsets.os_state) {  // JDK 8 describes only the field that follows it.
    if (const auto next = offset_of("OSThread", "_interrupted")) {
      offsets.os_state = *next - sizeof(int);
    }
  }
  if (sleeps_in_millis()) {
    offsets.thread_state = offset_of("JavaThread", "_thread_state");
  }
  return success();
}

VmThread::VmThread(JNIEnv* env) : java_thread_(reinterpret_cast<std::byte*>(env) - offsets.env) {}

std::optional<int> VmThread::os_state() const {
  const int* const word = os_state_word();
  return word != nullptr ? std::optional(*word) : std::nullopt;
}

void VmThread::set_os_state(int state) const {
  if (int* const word = os_state_word()) __atomic_store_n(word, state, __ATOMIC_RELAXED);
}

int* VmThread::os_state_word() const {
  if (!offsets.os_thread || !offsets.os_state) return nullptr;
  auto* const os_thread = Structs::read<std::byte*>(java_thread_, *offsets.os_thread);
  return reinterpret_cast<int*>(os_thread + *offsets.os_state);
}

VmThread::ShownAsBlocked::ShownAsBlocked(VmThread thread) {
  if (!offsets.thread_state) return;
  auto* const state = reinterpret_cast<int*>(thread.java_thread_ + *offsets.thread_state);
  if (*state != kThreadInNative) return;
  __atomic_store_n(state, kThreadBlocked, __ATOMIC_RELEASE);
  changed_state_ = state;
}

// No safepoint check is due here: the VM makes one whenever a thread leaves native code.
VmThread::ShownAsBlocked::~ShownAsBlocked() {
  if (changed_state_ != nullptr) {
    __atomic_store_n(changed_state_, kThreadInNative, __ATOMIC_RELEASE);
  }
}

}  // namespace hotprims::vm
