package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;
import hotprims.conformance.Probe;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Says, for each argument, whether that wait is a precise one or the VM's. An argument is the name
 * of a wait, a colon, and a name for its thread.
 */
public final class WhoseWait {
  private static final long MINUTE = 60_000_000_000L;

  private WhoseWait() {}

  /** It tells without timing anything: a precise wait shorter than the timer slack lifts that. */
  public static void main(String[] args) throws InterruptedException {
    for (String argument : args) {
      String[] words = argument.split(":");
      AtomicInteger id = new AtomicInteger();
      Thread waiter =
          Threads.daemon(
              () -> {
                Thread.currentThread().setName(words[1]);
                Threads.dropPermit();
                Probe.setTimerSlack(2 * MINUTE);
                id.set(Probe.osThreadId());
                Wait.named(words[0]).pause(MINUTE);
              });
      while (waiter.getState() != Thread.State.TIMED_WAITING) {
        Thread.sleep(1);
      }
      boolean lifted = false;
      for (int i = 0; i < 50 && !lifted; i++) {
        Thread.sleep(2);
        lifted = Probe.timerSlackOf(id.get()) == 1;
      }
      System.out.println(lifted ? "precise" : "the VM's");
    }
  }
}
