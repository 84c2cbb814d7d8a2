package hotprims.conformance;

import java.lang.reflect.Method;

/** The suite's own natives, in native/probe.cpp. */
public final class Probe {
  private Probe() {}

  static {
    System.load(Suite.PROBE.toString());
  }

  public static native long timerSlack();

  public static native void setTimerSlack(long nanos);

  /** Gives the calling thread SCHED_FIFO, if it has the right. */
  public static native boolean becomeRealTime();

  public static native int osThreadId();

  /** Has that thread answer in a handler of SIGPROF. For one caller at a time. */
  public static native long timerSlackOf(int osThreadId);

  /** Runs the task on a thread named "embedder's" that JNI attaches, and waits for it. */
  public static native void runOnAttachedThread(Runnable task);

  /** Interrupts through JVMTI, which never passes through Thread.interrupt0. */
  public static native void interruptAsDebugger(Thread thread);

  /** Has the VM redefine the class as it is, as a tool that joins a running VM would. */
  public static native void retransform(Class<?> type);

  public static native int timesRedefined(Class<?> type);

  /** The file that libjvm's calls of pthread_cond_timedwait lead to. */
  public static native String libraryBehindTimedwait();

  public static native void rebindPark(Class<?> unsafe);

  public static native long reboundParks();

  /** How often JVMTI has been asked for. The probe must be loaded as an agent too. */
  public static native int jvmtiRequests();

  /** The file that a native method is bound to. The probe must be loaded as an agent too. */
  public static native String libraryBoundTo(Method method);
}
