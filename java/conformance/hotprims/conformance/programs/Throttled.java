package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;

/** Runs into its CPU quota, spends what budget it began with, and says whose the next wait is. */
public final class Throttled {
  private Throttled() {}

  public static void main(String[] args) throws InterruptedException {
    Threads.daemon(
        () -> {
          while (true) {
            Thread.yield();
          }
        });
    for (int i = 0; i < 600; i++) {
      Wait.PARK.pause(30_000);
    }
    WhoseWait.main(new String[] {"waiter"});
  }
}
