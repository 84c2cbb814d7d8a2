package hotprims.bench;

import static hotprims.common.Way.AGENT;
import static hotprims.common.Way.LAUNCHER;
import static hotprims.common.Way.PRELOAD;

import hotprims.common.Jdk;
import hotprims.common.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The program behind scripts/compare: every published figure, beside the stock JDK's. */
public final class Compare {
  private static final int ROUNDS = Integer.parseInt(System.getenv().getOrDefault("ROUNDS", "3"));
  private static final Map<String, Section> SECTIONS = new LinkedHashMap<>();

  private interface Section {
    void run(Jdk jdk) throws IOException, InterruptedException;
  }

  static {
    SECTIONS.put("sleep", Compare::sleep);
    SECTIONS.put("waits", Compare::waits);
    SECTIONS.put("guava", jdk -> each(against(jdk), "guava ", 2_000, 7_000, 20_000));
    SECTIONS.put("jfr", Compare::flightRecorder);
    SECTIONS.put("virtual", Compare::virtualThreads);
    SECTIONS.put("idle", Compare::idlePollers);
    SECTIONS.put("crowd", Compare::crowds);
    SECTIONS.put("quota", Compare::quota);
    SECTIONS.put("busy", Compare::busyCores);
    SECTIONS.put("hand-off", Compare::handOff);
    SECTIONS.put("yield", Compare::yields);
    SECTIONS.put("disruptor", Compare::disruptor);
    SECTIONS.put("start-up", Compare::startUp);
  }

  private Compare() {}

  /** Each argument is a section or a JDK's home. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> sections = new ArrayList<>(Arrays.asList(args));
    List<String> homes = new ArrayList<>(sections);
    sections.retainAll(SECTIONS.keySet());
    homes.removeAll(sections);
    for (String home : homes) {
      if (!Files.isDirectory(Paths.get(home))) {
        System.err.println("'" + home + "' is neither a JDK nor one of " + SECTIONS.keySet());
        System.exit(2);
      }
    }
    List<Jdk> jdks = Jdk.all(homes);
    System.out.println(
        "Times are in microseconds unless named. (Nx) is the stock figure over this.");
    for (String section : sections.isEmpty() ? SECTIONS.keySet() : sections) {
      System.out.println("\n" + section);
      for (Jdk jdk : jdks) {
        SECTIONS.get(section).run(jdk);
      }
    }
  }

  private static Comparison against(Jdk jdk) {
    return new Comparison(jdk, ROUNDS).with(PRELOAD);
  }

  private static void each(Comparison comparison, String workload, long... values)
      throws IOException, InterruptedException {
    for (long value : values) {
      comparison.run(workload + value);
    }
  }

  private static void sleep(Jdk jdk) throws IOException, InterruptedException {
    Comparison all = against(jdk).with(AGENT, LAUNCHER).withTimerSlackFlag();
    each(all, "lateness sleep ", 1_000_000, 7_000_000, 50_000_000);
    each(against(jdk), "lateness-first sleep ", 20_000_000);
  }

  private static void waits(Jdk jdk) throws IOException, InterruptedException {
    for (String wait : new String[] {"park", "time-unit"}) {
      each(against(jdk), "lateness " + wait + " ", 50_000, 333_333, 1_414_213, 49_999_999);
    }
    each(against(jdk), "lateness poll ", 777_777);
    each(against(jdk), "scheduled ", 777_777);
    each(against(jdk), "lateness object-wait ", 2_000_000);
  }

  private static void flightRecorder(Jdk jdk) throws IOException, InterruptedException {
    against(jdk).runUnderJfr("lateness sleep 1000000");
    against(jdk).runUnderJfr("lateness park 7000000");
    against(jdk).runUnderJfr("lateness park 25000000"); // over its threshold
  }

  private static void virtualThreads(Jdk jdk) throws IOException, InterruptedException {
    if (jdk.release >= 21) {
      each(against(jdk), "lateness-pinned ", 777_777);
      each(against(jdk), "lateness-virtual ", 777_777);
      against(jdk).with(AGENT, LAUNCHER).timesRounds(3).run("virtual-switch");
    }
  }

  private static void idlePollers(Jdk jdk) throws IOException, InterruptedException {
    for (String wait : new String[] {"park", "sleep-nanos", "time-unit"}) {
      each(against(jdk), "idle " + wait + " ", 1, 5_000);
    }
  }

  private static void crowds(Jdk jdk) throws IOException, InterruptedException {
    against(jdk).run("crowd 300 5000000");
    against(jdk).run("crowd 3000 50000000");
  }

  private static void quota(Jdk jdk) throws InterruptedException {
    try {
      against(jdk).runUnderQuota(0.25, "quota 20");
    } catch (IOException e) {
      System.out.println("not run, since it needs to make a cgroup: " + e);
    }
  }

  private static void busyCores(Jdk jdk) throws IOException, InterruptedException {
    each(against(jdk), "lateness-busy sleep ", 1_000_000);
    each(against(jdk), "lateness-busy park ", 333_333);
  }

  private static void handOff(Jdk jdk) throws IOException, InterruptedException {
    each(against(jdk), "unpark ", 0, 1_000_000_000);
    against(jdk).runOnOneCore("unpark 1000000000");
    against(jdk).run("interrupt sleep");
    against(jdk).run("interrupt park");
  }

  private static void yields(Jdk jdk) throws IOException, InterruptedException {
    Comparison both = against(jdk).withOptions("yield=fast");
    both.run("yield");
    each(both, "yield-ring ", 2, 4L * Runtime.getRuntime().availableProcessors());
    both.runOnOneCore("yield-ring 2");
  }

  private static void disruptor(Jdk jdk) throws IOException, InterruptedException {
    if (jdk.release == 8) {
      System.out.println("not run on JDK 8, since Debian's Disruptor is built for Java 9");
      return;
    }
    Comparison fast = new Comparison(jdk, ROUNDS).withOptions("yield=fast");
    for (String strategy : new String[] {"yielding", "sleeping"}) {
      each(fast, "disruptor " + strategy + " ", 1_000, 30_000, 1_000_000);
    }
  }

  private static void startUp(Jdk jdk) throws IOException, InterruptedException {
    against(jdk).with(AGENT, LAUNCHER).timesRounds(20).run("start-up", Compare::timeEmptyProgram);
  }

  private static Figures timeEmptyProgram(Launch launch) throws IOException, InterruptedException {
    ProcessBuilder builder = launch.main(Nothing.class).builder().inheritIO();
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IOException("the empty program failed: " + builder.command());
    }
    return new Figures().and("ms", (System.nanoTime() - start) / 1e6);
  }
}
