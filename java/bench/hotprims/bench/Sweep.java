package hotprims.bench;

import static hotprims.bench.Comparison.AGAIN;
import static hotprims.bench.Comparison.OURS;
import static hotprims.bench.Comparison.STOCK;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toList;

import hotprims.common.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Each interface, by length of wait, by number of threads, by state of the machine. */
final class Sweep {
  private static final double TOLERANCE = 1.1;
  private static final int WORST_SHOWN = 5;
  private static final double QUOTA_CORES = 0.5;

  private static final Pattern ROWS = Pattern.compile(System.getenv().getOrDefault("ROWS", ""));

  private static final String FINE = "10us 100us 1ms 10ms 100ms mixed";
  private static final String MILLIS = "1ms 10ms 100ms mixed";
  private static final String GAP = "10ms";

  /** A title, the name of the trial, and its lengths. */
  private static final String[][] INTERFACES = {
    {"TimeUnit.sleep", "time-unit", FINE},
    {"parkNanos", "park", FINE},
    {"Executor", "executor", FINE},
    {"Queue", "poll", FINE},
    {"Virtual thread", "virtual", FINE},
    {"Thread.sleep", "sleep", MILLIS},
    {"Object.wait", "object-wait", MILLIS},
    {"yield", "yield", GAP},
    {"interrupt", "interrupt", GAP},
    {"Thread start", "thread-start", GAP},
  };

  private Sweep() {}

  static void run(Turn turn) throws Exception {
    for (String machine : new String[] {"idle", "busy", "quota"}) {
      if (machine.equals("quota") && !turn.canSetQuota()) {
        continue;
      }
      for (String[] use : INTERFACES) {
        for (String threads : new String[] {"1", "30", "3000"}) {
          String title = machine + ": " + use[0] + " × " + threads;
          if (ROWS.matcher(title).find() && (!use[1].equals("virtual") || turn.jdk.release >= 21)) {
            turn.compare()
                .withStockAgain()
                .underQuota(machine.equals("quota") ? QUOTA_CORES : 0)
                .run(title, String.join(" ", "sweep", use[1], threads, machine, use[2]));
          }
        }
      }
    }
  }

  /** How our cells compare with stock, beside how a second stock run of the same cells does. */
  static String summary(List<Result> all) {
    List<String> counts = new ArrayList<>();
    for (String rival : new String[] {OURS, AGAIN}) {
      double[] harms = cellsOf(rival, all).stream().mapToDouble(it -> harm(it, all)).toArray();
      Samples sorted = new Samples(harms);
      counts.add(
          Markdown.row(
              rival,
              Long.toString(Arrays.stream(harms).filter(harm -> harm < 0.5).count()),
              Long.toString(Arrays.stream(harms).filter(harm -> harm > TOLERANCE).count()),
              Long.toString(Arrays.stream(harms).filter(harm -> harm > 2).count()),
              Markdown.ratio(sorted.percentile(90))));
    }
    List<Result> ours = cellsOf(OURS, all);
    List<String> worst = new ArrayList<>();
    for (Result cell : ours.subList(0, Math.min(WORST_SHOWN, ours.size()))) {
      worst.add(
          Markdown.row(
              cell.title(),
              Markdown.change(cell.beside(STOCK, all), cell, "p50"),
              Markdown.ratio(harm(cell, all)),
              Markdown.ratio(harm(cell.beside(AGAIN, all), all))));
    }
    String corner = ours.size() + " cells on JDK " + all.get(0).jdk + ", against stock";
    return Markdown.table(counts, corner, "Twice as good", "10% worse", "Twice as bad", "p90, ×")
        + "\n"
        + Markdown.table(worst, "Our worst cells", "Median", "Worse, ×", "Stock again, ×");
  }

  /** Its median lateness over stock's, or stock's other work over its own: whichever is worse. */
  private static double harm(Result result, List<Result> all) {
    Result stock = result.beside(STOCK, all);
    double lateness = result.get("p50") / stock.get("p50");
    double work = stock.get("work") / result.get("work");
    return work > lateness ? work : lateness;
  }

  /** The most harmful first. */
  private static List<Result> cellsOf(String rival, List<Result> all) {
    return all.stream()
        .filter(result -> result.rival.equals(rival) && !Double.isNaN(harm(result, all)))
        .sorted(comparingDouble(result -> -harm(result, all)))
        .collect(toList());
  }
}
