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

  public static void main(String[] args) throws InterruptedException {
    for (String argument : args) {
      String[] words = argument.split(":");
      System.out.println(of(words[0], words[1]));
    }
  }

  /** It tells without timing anything: a precise wait shorter than the timer slack lifts that. */
  static String of(String kind, String name) throws InterruptedException {
    AtomicInteger id = new AtomicInteger();
    Thread waiter =
        Threads.daemon(
            () -> {
              Thread.currentThread().setName(name);
              Threads.dropPermit();
              Probe.setTimerSlack(2 * MINUTE);
              id.set(Probe.osThreadId());
              pause(kind);
            });
    while (waiter.getState() != Thread.State.TIMED_WAITING && !isPolling(waiter)) {
      Thread.sleep(1);
    }
    for (int i = 0; i < 50; i++) {
      Thread.sleep(2);
      if (Probe.timerSlackOf(id.get()) == 1) {
        return "precise";
      }
    }
    return "the VM's";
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
