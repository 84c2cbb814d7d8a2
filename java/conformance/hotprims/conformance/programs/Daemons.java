package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;

/** Exits in the way that its argument names, while daemon threads are inside every kind of wait. */
public final class Daemons {
  private Daemons() {}

  public static void main(String[] args) throws InterruptedException {
    startWaiting();
    Thread.sleep(20);
    if (args[0].equals("exit")) {
      System.exit(0);
    } else if (args[0].equals("halt")) {
      Runtime.getRuntime().halt(0);
    }
  }

  static void startWaiting() {
    for (Wait wait : Wait.values()) {
      for (long nanos : new long[] {150_000, 2_000_000}) {
        Threads.daemon(
            () -> {
              while (true) {
                wait.pause(nanos);
              }
            });
      }
    }
  }
}
