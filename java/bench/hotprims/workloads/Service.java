package hotprims.workloads;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import hotprims.common.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/**
 * A scene from a service: some parts that run side by side, such as "pacer:1:1ms+sleep:100:1ms".
 * A part is a kind, a count and a time.
 *
 * <ul>
 *   <li>pacer: parks until each next deadline, and drops those that it has missed.
 *   <li>The name of a wait: an idle loop.
 *   <li>timers: tasks at a fixed rate, out of step, on one executor thread.
 *   <li>load: computes for that time in every 10 ms.
 *   <li>neighbour: a busy process on the same cores. Its count and time do not matter.
 * </ul>
 *
 * The figures are the CPU of the whole process, and the lateness of the first part's first thread.
 */
final class Service {
  private static final long SHORTEST_RUN = 1_500_000_000;
  private static final int FEWEST_WAITS = 300;
  private static final long LOAD_PERIOD = 10_000_000;
  private static final boolean SPINS = "spin".equals(System.getProperty("instead"));

  private final long[] lateness = new long[1 << 18];
  private final List<AutoCloseable> parts = new ArrayList<>();
  private Path neighbour;
  private volatile int count = lateness.length; // Full means not recording.
  private volatile boolean isOver;

  private Service() {}

  /** It measures once the scene has run for `settle`, and for `run` if that is not zero. */
  static Figures play(String scene, long settle, long run) throws Exception {
    Service service = new Service();
    String[] parts = scene.split("\\+");
    for (String part : parts) {
      String[] words = part.split(":");
      int count = Integer.parseInt(words[1]);
      service.start(words[0], count, Workload.nanos(words[2]), service.parts.isEmpty());
    }
    String[] first = parts[0].split(":");
    long fewestWaits = first[0].equals("pacer") ? FEWEST_WAITS * Workload.nanos(first[2]) : 0;
    Figures figures = service.measure(settle, run > 0 ? run : Math.max(SHORTEST_RUN, fewestWaits));
    service.isOver = true;
    for (AutoCloseable part : service.parts) {
      part.close();
    }
    return figures;
  }

  private Figures measure(long settle, long run) throws Exception {
    Figures.processCpuNanos(); // Loads its classes.
    NANOSECONDS.sleep(settle);
    long cpu = Figures.processCpuNanos();
    long neighbours = neighbour == null ? 0 : Figures.cpuNanosOf(neighbour);
    long start = System.nanoTime();
    count = 0;
    NANOSECONDS.sleep(run);
    int recorded = count;
    double percent = 100.0 / (System.nanoTime() - start);
    cpu = Figures.processCpuNanos() - cpu;

    Figures figures = Figures.of(Arrays.copyOf(lateness, recorded)).and("core", cpu * percent);
    return neighbour == null
        ? figures
        : figures.and("neighbour", (Figures.cpuNanosOf(neighbour) - neighbours) * percent);
  }

  private void start(String kind, int number, long nanos, boolean isFirst) throws IOException {
    if (kind.equals("timers")) {
      startTimers(number, nanos);
    } else if (kind.equals("neighbour")) {
      startNeighbour();
    } else {
      for (int i = 0; i < number; i++) {
        boolean records = isFirst && i == 0;
        Thread thread = Threads.daemon(() -> loop(kind, nanos, records));
        parts.add(thread::join);
      }
    }
  }

  private void loop(String kind, long nanos, boolean records) throws Exception {
    Trial trial =
        kind.equals("pacer") ? new Pacing() : kind.equals("load") ? Service::load : Trial.named(kind);
    while (!isOver) {
      turn(trial, nanos, records);
    }
  }

  /** A method of its own, which the JIT compiles once for all scenes. */
  private void turn(Trial trial, long nanos, boolean records) throws Exception {
    long late = trial.run(nanos);
    if (records) {
      record(late);
    }
  }

  private void record(long late) {
    int place = count;
    if (place < lateness.length) {
      lateness[place] = late;
      count = place + 1;
    }
  }

  private static final class Pacing implements Trial {
    private long due = System.nanoTime();

    @Override
    public long run(long period) {
      long now = System.nanoTime();
      due = Math.max(due + period, now);
      for (; now < due; now = System.nanoTime()) {
        if (!SPINS) {
          LockSupport.parkNanos(due - now);
        }
      }
      return now - due;
    }
  }

  private static long load(long nanos) {
    HandOff.spinUntil(System.nanoTime() + nanos);
    LockSupport.parkNanos(LOAD_PERIOD - nanos);
    return 0;
  }

  private void startTimers(int number, long period) {
    ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1, Threads::newDaemon);
    Random random = new Random(1);
    for (int i = 0; i < number; i++) {
      long delay = (long) (random.nextDouble() * period);
      long[] due = {0};
      Runnable task =
          () -> {
            record(System.nanoTime() - due[0]);
            due[0] += period;
          };
      due[0] = System.nanoTime() + period + delay;
      executor.scheduleAtFixedRate(task, period + delay, period, NANOSECONDS);
    }
    parts.add(executor::shutdownNow);
  }

  private void startNeighbour() throws IOException {
    String untilWeEnd = "echo $$; while [ -e /proc/$PPID ]; do :; done";
    Process process = new ProcessBuilder("sh", "-c", untilWeEnd).start();
    parts.add(process::destroy);
    BufferedReader out = new BufferedReader(new InputStreamReader(process.getInputStream(), US_ASCII));
    neighbour = Paths.get("/proc", out.readLine());
  }
}
