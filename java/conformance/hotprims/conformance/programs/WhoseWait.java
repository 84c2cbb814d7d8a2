package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;
import hotprims.conformance.Probe;
import java.util.concurrent.atomic.AtomicInteger;

/** Says, for a thread of each name given, whether its wait is a precise one or the VM's. */
public final class WhoseWait {
  private static final long MINUTE = 60_000_000_000L;

  private WhoseWait() {}

  /** It tells without timing anything: a precise wait shorter than the timer slack lifts that. */
  public static void main(String[] args) throws InterruptedException {
    for (String name : args) {
      AtomicInteger id = new AtomicInteger();
      Thread waiter =
          Threads.daemon(
              () -> {
                Thread.currentThread().setName(name);
                Threads.dropPermit();
                Probe.setTimerSlack(2 * MINUTE);
                id.set(Probe.osThreadId());
                Wait.PARK.pause(MINUTE);
              });
      while (waiter.getState() != Thread.State.TIMED_WAITING) {
        Thread.sleep(1);
      }
      boolean lifted = false;
      for (int i = 0; i < 20 && !lifted; i++) {
        Thread.sleep(1);
        lifted = Probe.timerSlackOf(id.get()) == 1;
      }
      System.out.println(lifted ? "precise" : "the VM's");
    }
  }
}
