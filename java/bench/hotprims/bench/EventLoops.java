package hotprims.bench;

import static hotprims.bench.Comparison.AGAIN;
import static hotprims.bench.Comparison.OURS;
import static hotprims.bench.Comparison.STOCK;
import static hotprims.bench.Markdown.number;

import hotprims.common.Child;
import hotprims.common.Launch;
import hotprims.common.Way;
import hotprims.workloads.Clients;
import hotprims.workloads.Figures;
import hotprims.workloads.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The sections on selectors, Netty and the web servers. */
final class EventLoops {
  /** A class path for a Netty with its native transport, which Debian's lacks. */
  private static final String NATIVE_NETTY = System.getenv("NETTY_CLASSPATH");

  private static final List<String> RIVALS = Arrays.asList(STOCK, OURS, AGAIN);
  private static final long MILLI = 1_000_000;

  private EventLoops() {}

  static void timeouts(Turn turn) throws Exception {
    Comparison compiled = turn.compare();
    compiled.setUpBy(launch -> launch.arguments("-Dwarm-up=20000", "-Dfewest=9"));
    for (String time : "1ms 13ms 100ms 1000ms".split(" ")) {
      compiled.run("select " + time, "lateness select " + time);
    }
    turn.compare().run("select 13ms, by C1", "lateness select 13ms");
    turn.compare().run("A socket's timeout of 5ms", "lateness socket 5ms");
    if (hasNativeNetty()) {
      Comparison all = turn.compare().withTimerSlackFlag().setUpBy(EventLoops::withBestNetty);
      all.run("Netty epoll, a timer each 200us", "epoll-timer 200us 15000");
    }
  }

  static void roundTrips(Turn turn) throws Exception {
    if (turn.jdk.release == 8 && !hasNativeNetty()) {
      return; // Debian's Netty fails there.
    }
    for (String transport : (hasNativeNetty() ? "nio epoll" : "nio").split(" ")) {
      Comparison both = turn.compare();
      both.setUpBy(launch -> withBestNetty(launch).arguments("-Dsettle=2500"));
      for (String load : new String[] {transport + "-task:1:0ns", transport + "-echo:1:0ns"}) {
        both.run(load, "load " + load);
      }
    }
  }

  /** The rivals' servers all stay up and get their clients by turns, and so share the noise. */
  static void servers(Turn turn) throws Exception {
    for (String kind : (hasNativeNetty() ? "jetty tomcat nio epoll" : "jetty tomcat nio").split(" ")) {
      try (Child stock = serve(turn, Way.STOCK, kind);
          Child ours = serve(turn, Way.PRELOAD, kind);
          Child again = serve(turn, Way.STOCK, kind)) {
        for (int connections : new int[] {1, 1000}) {
          String title = kind + ", " + connections;
          try (Clients first = new Clients(stock, connections);
              Clients second = new Clients(ours, connections);
              Clients third = new Clients(again, connections)) {
            load(turn, title, Arrays.asList(first, second, third), connections > 1);
          }
        }
      }
    }
  }

  private static void load(Turn turn, String title, List<Clients> rivals, boolean idles)
      throws Exception {
    for (Clients clients : rivals) {
      clients.measure(0, 4000 * MILLI); // for the JIT
    }
    double fastest = byTurns(turn, title + ", saturated", rivals, 0) * 1000;
    byTurns(turn, title + ", at 30%", rivals, (long) (fastest / 0.3));
    byTurns(turn, title + ", at 1%", rivals, (long) (fastest / 0.01));
    if (idles) {
      idle(turn, title + ", idle", rivals);
    }
  }

  /** All at once, and for several of their heartbeats. */
  private static void idle(Turn turn, String title, List<Clients> rivals) throws Exception {
    List<List<Figures>> runs = forEachRival();
    for (int round = 0; round < 2 * Comparison.ROUNDS; round++) {
      long[] before = rivals.stream().mapToLong(Clients::serverCpuNanos).toArray();
      Thread.sleep(3000);
      for (int rival = 0; rival < before.length; rival++) {
        long cpu = rivals.get(rival).serverCpuNanos() - before[rival];
        runs.get(rival).add(new Figures().and("cpu", cpu / 3e3));
      }
    }
    add(turn, title, runs);
  }

  /** Gives the stock server's time for a request. */
  private static double byTurns(Turn turn, String title, List<Clients> rivals, long gap)
      throws Exception {
    List<List<Figures>> runs = forEachRival();
    List<Integer> order = Arrays.asList(0, 1, 2);
    for (int round = 0; round < 4 * Comparison.ROUNDS; round++) {
      for (int rival : order) {
        runs.get(rival).add(rivals.get(rival).measure(gap, 250 * MILLI));
      }
      Collections.rotate(order, 1);
    }
    return add(turn, title, runs).get("us");
  }

  private static List<List<Figures>> forEachRival() {
    return Arrays.asList(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /** Gives the stock server's result. */
  private static Result add(Turn turn, String title, List<List<Figures>> runs) {
    List<Result> results = new ArrayList<>();
    for (int rival = 0; rival < RIVALS.size(); rival++) {
      results.add(new Result(turn.jdk.release, title, RIVALS.get(rival), runs.get(rival)));
    }
    turn.add(results);
    return results.get(0);
  }

  static String serverTable(List<Result> all) {
    List<String> rows = new ArrayList<>();
    for (Result ours : Result.ours(all)) {
      Result stock = ours.beside(STOCK, all);
      boolean isIdle = ours.samples == 0;
      rows.add(
          Markdown.row(
              ours.title(),
              isIdle ? "" : number(1e6 / stock.get("us")),
              ours.title().endsWith("saturated") ? ours.timesStock("us", all) : "",
              isIdle ? "" : ours.timesStock("median", all),
              isIdle ? "" : ours.timesStock("tail", all),
              ours.timesStock("cpu", all)));
    }
    String headings = "Server, connections|Requests a second|Time, ×|Median, ×|p99, ×|CPU, ×";
    return Markdown.table(rows, headings.split("\\|"));
  }

  private static Child serve(Turn turn, Way way, String kind) throws Exception {
    return withBestNetty(new Launch(turn.jdk, way)).main(Workload.class, "serve", kind).start();
  }

  private static Launch withBestNetty(Launch launch) {
    return NATIVE_NETTY == null ? launch : launch.classPathFirst(NATIVE_NETTY);
  }

  private static boolean hasNativeNetty() {
    if (NATIVE_NETTY == null) {
      System.out.println("not run on Netty's native transport, which needs NETTY_CLASSPATH");
    }
    return NATIVE_NETTY != null;
  }
}
