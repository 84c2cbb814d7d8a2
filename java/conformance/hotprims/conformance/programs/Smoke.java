package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;
import hotprims.conformance.Probe;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Checks each kind of wait briefly. It needs no permission and no module but java.base. */
public final class Smoke {
  public static final String OK = "ok\n";

  private Smoke() {}

  /**
   * With "exact", it also checks that sleep keeps its nanoseconds, and with "fraction" only that it
   * takes them. With "unrounded", that 1.1 ms
   * need not last two. With "rebind", it rebinds park. With "retransform", it first has a
   * class of its own redefined, and later Thread.
   */
  public static void main(String[] args) throws Exception {
    List<String> flags = Arrays.asList(args);
    if (flags.contains("rebind")) {
      Probe.rebindPark(Bindings.unsafe());
    }
    if (flags.contains("retransform")) {
      Probe.retransform(Smoke.class);
    }
    for (Wait wait : Wait.values()) {
      for (int i = 0; i < 3; i++) {
        notEarly(wait, 2_000_000);
      }
      Thread waiter = Threads.daemon(() -> untilInterrupted(wait));
      notEarly(Wait.SLEEP, 1_000_000);
      waiter.setName("renamed");
      waiter.interrupt();
      waiter.join();
    }
    Thread parked = Threads.daemon(() -> Wait.PARK.pause(Long.MAX_VALUE));
    notEarly(Wait.SLEEP, 1_000_000);
    LockSupport.unpark(parked);
    parked.join();

    if (flags.contains("fraction")) {
      notEarly(Wait.SLEEP_NANOS, 700_000);
    }
    if (flags.contains("exact")) {
      checkExactSleep();
      if (flags.contains("retransform")) {
        Probe.retransform(Thread.class);
        checkExactSleep();
      }
    }
    while (flags.contains("unrounded") && notEarly(Wait.SLEEP_NANOS, 1_100_000) >= 2_000_000) {
      continue;
    }
    if (flags.contains("rebind") && Probe.reboundParks() == 0) {
      throw new AssertionError("the other agent's park was not called");
    }
    System.out.print(OK);
  }

  private static void checkExactSleep() throws InterruptedException {
    notEarly(Wait.SLEEP_NANOS, 1_400_000);
    // A sleep that is rounded to milliseconds never takes less than one.
    while (notEarly(Wait.SLEEP_NANOS, 200_000) >= 1_000_000) {
      continue;
    }
  }

  static long notEarly(Wait wait, long nanos) throws InterruptedException {
    long start = System.nanoTime();
    wait.pause(nanos);
    long taken = System.nanoTime() - start;
    if (taken < nanos) {
      throw new AssertionError(wait + " of " + nanos + " ns took " + taken);
    }
    return taken;
  }

  private static void untilInterrupted(Wait wait) {
    try {
      while (!Thread.interrupted()) {
        Thread.currentThread().setName("waiter");
        Thread.yield();
        wait.pause(300_000);
      }
    } catch (InterruptedException expected) {
      return;
    }
  }
}
