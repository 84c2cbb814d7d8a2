# Includes go one way: thread -> vm, report -> wait -> os -> base.

hotprims_library(prims_base SOURCES base/log.cpp base/text.cpp USES Boost::headers)

hotprims_library(prims_os
  SOURCES os/cgroup.cpp os/cpu_load.cpp os/file.cpp os/futex.cpp os/import_slot.cpp
          os/shared_library.cpp os/timer_slack.cpp
  USES prims_base Threads::Threads ${CMAKE_DL_LIBS})

# No jni.h: the engine builds and runs without a VM.
hotprims_library(prims_wait
  SOURCES wait/doorbell.cpp wait/engine.cpp wait/load_meter.cpp wait/process_budget.cpp
          wait/staged_wait.cpp wait/takeover.cpp wait/thread_blocker.cpp wait/thread_budget.cpp
          wait/wake_delay.cpp
  USES prims_os)

hotprims_library(prims_report SOURCES report/ledger.cpp report/report.cpp USES prims_wait)

hotprims_library(prims_vm
  SOURCES vm/host.cpp vm/jni.cpp vm/structs.cpp vm/thread_object.cpp vm/vm_thread.cpp
          vm/wait_imports.cpp
  USES prims_wait jni_headers)

hotprims_library(prims_thread
  SOURCES thread/flight_recorder.cpp thread/hotspot_thread.cpp thread/jvm_threads.cpp
          thread/jvm_waits.cpp thread/management.cpp thread/settings.cpp thread/sleep.cpp
          thread/waited_time.cpp thread/watch.cpp thread/yield.cpp
  USES prims_report prims_vm)
