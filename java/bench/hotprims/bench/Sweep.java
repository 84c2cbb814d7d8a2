package hotprims.bench;

import static hotprims.bench.Comparison.OURS;
import static hotprims.bench.Comparison.STOCK;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import hotprims.common.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Each interface, by length of wait, by number of threads, by state of the machine. */
final class Sweep {
  private static final double TOLERANCE = 1.1;
  private static final int MOST_ROUNDS = 8;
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
            Comparison all = rivalsFor(turn, use[1], threads);
            all.underQuota(machine.equals("quota") ? QUOTA_CORES : 0);
            runRow(all, title, String.join(" ", "sweep", use[1], threads, machine), use[2]);
          }
        }
      }
    }
  }

  /** A spin can stand in for a plain wait only, and thousands of spinners would never finish. */
  private static Comparison rivalsFor(Turn turn, String trial, String threads) throws Exception {
    Comparison all = turn.compare().withTimerSlackFlag();
    return trial.equals("park") && !threads.equals("3000") ? all.withSpinning() : all;
  }

  /** All its lengths once, and then again those that look worse than stock. */
  private static void runRow(Comparison all, String title, String workload, String lengths)
      throws Exception {
    String[] next = {lengths};
    all.roundsWhile(results -> !(next[0] = lengthsThatLookWorse(results)).isEmpty(), MOST_ROUNDS);
    all.run(title, launch -> Comparison.figuresOf(launch, workload + " " + next[0]));
  }

  /** Our median lateness over stock's, or stock's other work over ours: whichever is worse. */
  static double harm(Result ours, List<Result> all) {
    Result stock = ours.beside(STOCK, all);
    double lateness = ours.get("p50") / stock.get("p50");
    double work = stock.get("work") / ours.get("work");
    return work > lateness ? work : lateness;
  }

  /** Our results, the most harmful first. */
  static List<Result> worstFirst(List<Result> all) {
    return all.stream()
        .filter(result -> result.rival.equals(OURS) && !Double.isNaN(harm(result, all)))
        .sorted(comparingDouble(result -> -harm(result, all)))
        .collect(toList());
  }

  static String summary(List<Result> all) {
    List<Result> ours = worstFirst(all);
    long worse = ours.stream().filter(result -> harm(result, all) > TOLERANCE).count();
    List<String> rows = new ArrayList<>();
    for (Result result : ours.subList(0, (int) Math.min(Math.max(5, worse), ours.size()))) {
      Result stock = result.beside(STOCK, all);
      double work = result.get("work") / stock.get("work");
      rows.add(
          Markdown.row(
              result.title(),
              Markdown.change(stock, result, "p50"),
              Markdown.ratio(result.get("p50") / stock.get("p50")),
              Markdown.ratio(result.get("mean") / stock.get("mean")),
              Double.isNaN(work) ? "" : Markdown.ratio(work),
              range(stock.medians),
              range(result.medians)));
    }
    return String.format(
            "On JDK %d, %d of %d cells are more than 10%% worse than stock. The worst:%n%n",
            all.get(0).jdk, worse, ours.size())
        + Markdown.table(
            rows, "Cell", "Median", "× stock", "Mean, ×", "Work, ×", "Stock's rounds", "Ours");
  }

  private static String range(double[] values) {
    Samples sorted = new Samples(values);
    return Markdown.number(sorted.percentile(0)) + " to " + Markdown.number(sorted.percentile(100));
  }

  private static String lengthsThatLookWorse(List<Result> results) {
    return results.stream()
        .filter(result -> result.rival.equals(OURS) && harm(result, results) > TOLERANCE)
        .map(result -> result.part)
        .collect(joining(" "));
  }
}
