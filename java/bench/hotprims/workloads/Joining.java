package hotprims.workloads;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import hotprims.common.Late;
import hotprims.common.RoundTrips;
import hotprims.common.Threads;
import hotprims.common.Tool;
import java.util.concurrent.locks.LockSupport;

/** Workloads in which hotprims joins a running JVM, or is asked for its status. */
final class Joining {
  private Joining() {}

  /** The way is "install", or options for hotprims attach, to be set one after the other. */
  static void join(String way) throws Exception {
    if (way.equals("install")) {
      Late.call(Late.type("hotprims.Hotprims"), "install");
    } else {
      for (String options : way.split(" ")) {
        Tool.onThisJvm("attach", options);
      }
    }
  }

  /** One in a hundred never waits, and the others wake 50 times a second. */
  static Figures attachAmong(int threads) throws Exception {
    Tool.run("--version"); // Loads the classes that start a process.
    for (int i = 0; i < threads; i++) {
      Threads.Body step = i % 100 == 0 ? Throughput.job(100_000)::run : () -> Thread.sleep(20);
      Threads.daemon(
          () -> {
            while (true) {
              step.run();
            }
          });
    }
    Thread.sleep(300);
    long start = System.nanoTime();
    Tool.onThisJvm("attach", "on");
    return new Figures().and("ms", (System.nanoTime() - start) / 1e6);
  }

  /**
   * Runs a step while hotprims is off and then on, and gives the CPU that it added to each, and the
   * median lateness, both by our own measure and by its status.
   */
  static Figures besideStatus(String kind) throws Exception {
    boolean isPacer = kind.equals("pacer");
    int steps = isPacer ? 2000 : 60_000;
    long[] lateness = new long[steps];
    Threads.Body trip = isPacer ? null : RoundTrips.of(kind, Throughput.job(1000));
    Threads.Body all = isPacer ? () -> pace(lateness, 1_000_000) : () -> repeat(trip, steps);

    Tool.onThisJvm("attach", "on");
    Tool.onThisJvm("set", "off");
    repeat(isPacer ? () -> pace(new long[10_000], 10_000) : all, 1); // for the JIT
    Thread.sleep(500);
    long stock = cpuOf(all);
    Tool.onThisJvm("set", "on");
    long added = cpuOf(all) - stock;

    JsonObject status =
        JsonParser.parseString(Tool.onThisJvm("status", "--json")).getAsJsonObject();
    double millis =
        status.get("cpu_cost_millis").getAsDouble() - status.get("cpu_saved_millis").getAsDouble();
    Figures figures = new Figures().and("own CPU", added / 1e3 / steps);
    figures.and("status CPU", millis * 1e3 / steps);
    if (isPacer) {
      JsonObject parks = status.getAsJsonArray("waits").get(1).getAsJsonObject();
      figures.and("own median", Figures.medianMicros(lateness));
      figures.and("status median", parks.get("p50_micros").getAsDouble());
    }
    return figures;
  }

  private static long cpuOf(Threads.Body body) throws Exception {
    long before = Figures.processCpuNanos();
    body.run();
    return Figures.processCpuNanos() - before;
  }

  private static void repeat(Threads.Body step, int times) throws Exception {
    for (int i = 0; i < times; i++) {
      step.run();
    }
  }

  private static void pace(long[] lateness, long period) {
    long deadline = System.nanoTime();
    for (int i = 0; i < lateness.length; i++) {
      deadline += period;
      lateness[i] = parkUntil(deadline);
    }
  }

  private static long parkUntil(long deadline) {
    LockSupport.parkNanos(deadline - System.nanoTime());
    return System.nanoTime() - deadline;
  }
}
