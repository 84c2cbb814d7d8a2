# Each library may use those above it.

hotprims_library(prims_base SOURCES base/log.cpp base/text.cpp USES Boost::headers)

hotprims_library(prims_os
  SOURCES os/cgroup.cpp os/cpu_load.cpp os/file.cpp os/futex.cpp os/import_slot.cpp
          os/mailbox.cpp os/shared_library.cpp os/side_thread.cpp os/timer_slack.cpp
  USES prims_base Threads::Threads ${CMAKE_DL_LIBS})

hotprims_library(prims_policy
  SOURCES policy/budget.cpp policy/cadence.cpp policy/config.cpp policy/hand_offs.cpp
          policy/policy.cpp policy/prices.cpp policy/room.cpp policy/wake_delay.cpp
  USES prims_base)

hotprims_library(prims_ledger
  SOURCES ledger/account.cpp ledger/figures.cpp ledger/ledger.cpp
  USES prims_policy)

hotprims_library(prims_wait
  SOURCES wait/doorbell.cpp wait/engine.cpp wait/epoll_blocker.cpp wait/hand_off_stage.cpp
          wait/io_waits.cpp wait/kernel_blocker.cpp wait/load_watcher.cpp
          wait/staged_wait.cpp wait/thread_blocker.cpp wait/wait.cpp wait/waiter.cpp
  USES prims_ledger prims_os)

hotprims_library(prims_hooks SOURCES hooks/vm_imports.cpp USES prims_wait)

# Only from here on is there a jni.h: all of the above builds and runs without a VM.
hotprims_library(prims_vm
  SOURCES vm/bytecodes.cpp vm/host.cpp vm/jni.cpp vm/structs.cpp vm/thread_object.cpp
          vm/vm_thread.cpp
  USES prims_os jni_headers)

hotprims_library(prims_observe
  SOURCES observe/flight_recorder.cpp observe/management.cpp observe/report.cpp
          observe/status.cpp observe/status_data.cpp observe/status_text.cpp observe/watch.cpp
  USES prims_vm prims_wait)

hotprims_library(prims_jvm
  SOURCES jvm/hotspot_thread.cpp jvm/io_calls.cpp jvm/jvm_threads.cpp jvm/millis_sleep.cpp
          jvm/sleep_stretches.cpp jvm/timeouts.cpp jvm/wait_adapters.cpp jvm/waits.cpp
          jvm/yield.cpp
  USES prims_hooks prims_observe)
