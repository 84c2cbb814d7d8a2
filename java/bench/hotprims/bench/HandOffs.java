package hotprims.bench;

import static hotprims.bench.Comparison.STOCK;
import static hotprims.bench.Markdown.change;
import static hotprims.bench.Markdown.number;

import java.util.ArrayList;
import java.util.List;

/** The sections on hand-offs, and their tables. A title is a load as {@code Loads} reads it. */
final class HandOffs {
  private static final String KINDS =
      "park fixed-pool cached-pool fork-join future linked-queue timed-queue semaphore barrier"
          + " monitor";

  private HandOffs() {}

  static void roundTrips(Turn turn) throws Exception {
    for (String work : new String[] {"0ns", "1us"}) {
      for (String kind : KINDS.split(" ")) {
        run(turn.compare(), kind + ":1:" + work);
      }
    }
    if (turn.jdk.release >= 21) {
      run(turn.compare(), "virtual:1:1us");
    }
    run(turn.compare(), "guava:1:1us rx-get:1:1us rx-stream:1:0ns logback:1:1us");
    run(turn.compare(), "spin:1:0ns transfer-queue:1:0ns");
    if (turn.jdk.release > 8) { // Debian's Disruptor is built for Java 9.
      run(turn.compare(), "phased-back-off:1:0ns");
    }
  }

  /** Loads that a spin could harm. */
  static void loads(Turn turn) throws Exception {
    int cores = Runtime.getRuntime().availableProcessors();
    Comparison all = turn.compare().withStockAgain();
    for (int each : new int[] {1, 4, 32}) {
      run(all, "fixed-pool:" + each * cores + ":1us clients:" + each * cores + ":100ns");
    }
    run(all, "fixed-pool:1:10us fixed-pool:1:100us fixed-pool:1:10ms batches:1000:1us");
    run(all, "fair-lock:2:100ns fair-lock:16:2us unfair-lock:2:100ns unfair-lock:16:2us");
    run(all, "synchronized:4:20us thread:1:0ns");
    run(all, "stream:16:100ns array-stream:16:100ns array-stream:1024:100ns");
    run(all, "arrivals:2:10us arrivals:2:1ms awaited-arrivals:1:10us awaited-arrivals:1:30us");
    run(all, "awaited-arrivals:1:10ms bursts:3:1ms bursts:30:1ms");
    run(all, "fixed-pool-of-4:1:1us nio-stream:1000:2us nio-echo:1:0ns+busy:1:10us");
    run(all, "fixed-pool:1:1us+busy:1:10us");
    run(turn.compare().withStockAgain().timesRounds(3), "fixed-pool:1:1us+busy:" + cores + ":10us");
    if (turn.jdk.release >= 21) {
      Comparison longer = turn.compare().withStockAgain();
      longer.setUpBy(launch -> launch.arguments("-Dmeasured=0"));
      run(longer, "virtual-threads:1000000:100ns");
    }
    all.setUpBy(Sections::onOneCore).run("one core, fixed-pool:1:1us", "load fixed-pool:1:1us");
    if (turn.canSetQuota()) {
      Comparison limited = turn.compare().withStockAgain().underQuota(1.5);
      limited.run("quota of 1.5 cores, fixed-pool:1:1us", "load fixed-pool:1:1us");
    }
  }

  private static void run(Comparison comparison, String loads) throws Exception {
    for (String load : loads.split(" ")) {
      comparison.run(load, "load " + load);
    }
  }

  static String roundTripTable(List<Result> all) {
    return Markdown.pivot(
        "JDK",
        Result.ours(all),
        result -> "`" + result.title() + "`",
        result -> Integer.toString(result.jdk),
        result -> cell(result.beside(STOCK, all)) + " → " + cell(result));
  }

  private static String cell(Result result) {
    return String.format(
        "%s / %s [%s]",
        number(result.get("us")), number(result.get("p99")), number(result.get("cpu")));
  }

  static String loadTable(List<Result> all) {
    List<String> rows = new ArrayList<>();
    for (Result ours : Result.ours(all)) {
      rows.add(
          Markdown.row(
              "`" + ours.title() + "`",
              change(ours.beside(STOCK, all), ours, "us"),
              ours.timesStock("us", all),
              ours.timesStock("cpu", all),
              ours.figures.containsKey("beside") ? ours.timesStock("beside", all) : ""));
    }
    return Markdown.table(rows, "Load", "A step", "Time, ×", "CPU, ×", "The workers' time, ×");
  }
}
