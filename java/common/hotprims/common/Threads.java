package hotprims.common;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;

/** Starting threads, from code that is compiled for Java 8. */
public final class Threads {
  /** A Runnable that may throw. */
  public interface Body {
    void run() throws Exception;
  }

  private Threads() {}

  public static Thread daemon(Body body) {
    return start(Threads::newDaemon, body);
  }

  public static Thread newDaemon(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    return thread;
  }

  /** Up to JDK 11, a new thread may inherit the park permit of one that has ended. */
  public static void dropPermit() {
    LockSupport.unpark(Thread.currentThread());
    LockSupport.park();
  }

  /** Needs JDK 21. */
  public static ThreadFactory virtual() {
    return (ThreadFactory) Late.call(Late.call(Thread.class, "ofVirtual"), "factory");
  }

  public static Thread start(ThreadFactory factory, Body body) {
    Thread thread =
        factory.newThread(
            () -> {
              try {
                body.run();
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            });
    thread.start();
    return thread;
  }

  /**
   * Runs the body below a native frame, which pins a virtual thread to its carrier on every
   * release. It works once in each process.
   */
  public static void pinnedOnce(Body body) {
    pinnedBody = body;
    Initializer.touch();
  }

  private static volatile Body pinnedBody;

  /** The VM calls a class's initializer from native code. */
  private static final class Initializer {
    static {
      try {
        pinnedBody.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }

    static void touch() {}
  }
}
