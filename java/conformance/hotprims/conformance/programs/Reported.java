package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.util.concurrent.locks.LockSupport;

/** Makes a known number of waits of each kind, and ends in the way that its argument names. */
public final class Reported {
  private Reported() {}

  public static void main(String[] args) throws Exception {
    runThread("two\nlines", Wait.SLEEP, 1_000_000, 30);
    runThread("poller", Wait.PARK, 1_000, 50);
    for (int i = 0; i < 100; i++) {
      runThread("brief", Wait.SLEEP, 1_000_000, 1);
    }
    repeat(Wait.OBJECT_WAIT, 1_000_000, 5);
    for (int i = 0; i < 7; i++) {
      LockSupport.unpark(Thread.currentThread());
      LockSupport.parkNanos(60_000_000_000L);
    }
    if (args[0].equals("halt")) {
      Runtime.getRuntime().halt(0);
    }
  }

  private static void runThread(String name, Wait wait, long nanos, int times)
      throws InterruptedException {
    Threads.start(task -> new Thread(task, name), () -> repeat(wait, nanos, times)).join();
  }

  private static void repeat(Wait wait, long nanos, int times) throws InterruptedException {
    for (int i = 0; i < times; i++) {
      wait.pause(nanos);
    }
  }
}
