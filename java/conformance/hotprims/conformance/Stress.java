package hotprims.conformance;

import static org.junit.Assert.assertTrue;

import hotprims.common.Threads;
import hotprims.common.Tool;
import hotprims.common.Wait;
import hotprims.conformance.programs.Yielders;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** The program behind scripts/stress. Arguments: the seconds of random mixes, and their seed. */
public final class Stress {
  private Stress() {}

  public static void main(String[] args) throws Exception {
    long seed = Long.parseLong(args[1]);
    System.out.println("JDK " + Suite.JDK.release + ", seed " + seed);
    System.out.println(mix(Long.parseLong(args[0]) * 1000, seed) + " random rounds went right");
    races(10_000_000, seed);
    System.out.println("10,000,000 raced interrupts and unparks lost none");
    relays(100_000_000, seed);
    System.out.println("100,000,000 raced hand-offs lost none");
    amongWaits(seed, () -> System.out.println(staysFlat(1000, Stress::switchOffAndOn)));
    System.out.println("1,000 switches between on and off lost no wake-up");
    sleepers(10_000);
    System.out.println("10,000 threads slept at once");
    System.out.println("1,000,000 short-lived threads: " + churn(1_000_000));
  }

  /** Random races on threads that keep starting and ending. Gives the number of rounds. */
  static long mix(long millis, long seed) throws Exception {
    long end = System.nanoTime() + millis * Case.MILLI;
    AtomicLong rounds = new AtomicLong();
    Task.inParallel(
        2,
        lane -> {
          Random random = new Random(seed + lane);
          while (System.nanoTime() < end) {
            Race race = new Race(random.nextLong(), false);
            int count = 1 + random.nextInt(40);
            new Task(() -> race.run(count)).finish();
            rounds.addAndGet(count);
          }
        });
    return rounds.get();
  }

  static void races(int rounds, long seed) throws Exception {
    new Race(seed, true).run(rounds);
  }

  static void relays(long passes, long seed) throws Exception {
    Relay.Way[] ways = Relay.Way.values();
    for (Relay.Way way : ways) {
      Relay relay = new Relay(way);
      Task task = new Task(() -> relay.run(passes / ways.length + 1, seed, seat -> {}));
      for (long last = Long.MIN_VALUE; task.thread.isAlive(); task.thread.join(10_000)) {
        assertTrue(way + " is stuck at pass " + last, relay.turn.get() > last);
        last = relay.turn.get();
      }
      task.finish();
    }
  }

  /** Runs `switching` among races and relays. */
  static void amongWaits(long seed, Threads.Body switching) throws Exception {
    AtomicBoolean isOver = new AtomicBoolean();
    Task load =
        new Task(
            () -> {
              for (long round = 0; !isOver.get(); round++) {
                mix(20, seed + round);
                relays(3000, seed + round);
              }
            });
    try {
      switching.run();
    } finally {
      isOver.set(true);
      load.finish();
    }
  }

  static void switchOffAndOn(int times) throws Exception {
    for (int i = 0; i < times; i += 2) {
      Tool.onThisJvm("set", "off");
      Tool.onThisJvm("set", "on");
    }
  }

  static void sleepers(int count) throws Exception {
    List<Task> tasks = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Wait wait = i % 2 == 0 ? Wait.SLEEP : Wait.POLL;
      tasks.add(new Task(() -> wait.pause(Case.HOUR)));
    }
    for (Task task : tasks) {
      task.awaitState(Thread.State.TIMED_WAITING);
    }
    Case.assertTakesAtLeast(Case.MILLI, () -> Thread.sleep(1));
    for (Task task : tasks) {
      task.thread.interrupt();
      assertTrue(task.outcome() instanceof InterruptedException);
    }
  }

  static String churn(int threads) throws Exception {
    ManagementFactory.getThreadMXBean().setThreadContentionMonitoringEnabled(true);
    return staysFlat(threads, Stress::startAndEnd);
  }

  /** Fails if descriptors grow after the first fifth, or memory by more than the JIT might take. */
  private static String staysFlat(int times, Task.Step repeat) throws Exception {
    repeat.run(times / 5);
    long kilobytes = residentKilobytes();
    int descriptors = descriptors();
    repeat.run(times - times / 5);
    long grown = residentKilobytes() - kilobytes;
    int opened = descriptors() - descriptors;
    String report = "memory grew by " + grown + " KB, descriptors by " + opened;
    assertTrue(report, opened <= 0 && grown < 8 * 1024);
    return report;
  }

  private static void startAndEnd(int threads) throws Exception {
    int lanes = 16;
    Task.inParallel(
        lanes,
        lane -> {
          for (int i = 0; i < threads / lanes; i++) {
            Wait wait = i % 2 == 0 ? Wait.SLEEP_NANOS : Wait.PARK;
            new Task(() -> wait.pause(20 * Case.MICRO)).finish();
          }
        });
  }

  private static long residentKilobytes() throws IOException {
    return Long.parseLong(Yielders.status("RssAnon").split(" ")[0]);
  }

  private static int descriptors() {
    return new File("/proc/self/fd").list().length;
  }
}
