package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;
import hotprims.conformance.Probe;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.Selector;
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
                pause(words[0]);
              });
      while (waiter.getState() != Thread.State.TIMED_WAITING && !isPolling(waiter)) {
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

  private static void pause(String kind) throws Exception {
    if (kind.equals("select")) {
      Selector.open().select(MINUTE / 1_000_000);
    } else if (kind.equals("accept")) {
      ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
      server.setSoTimeout((int) (MINUTE / 1_000_000));
      server.accept();
    } else {
      Wait.named(kind).pause(MINUTE);
    }
  }

  private static boolean isPolling(Thread thread) {
    StackTraceElement[] stack = thread.getStackTrace();
    return stack.length > 0 && stack[0].getMethodName().matches("wait|epollWait|poll|socketAccept");
  }
}
