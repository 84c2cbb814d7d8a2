package hotprims.bench;

import static hotprims.bench.Comparison.AGAIN;
import static hotprims.bench.Comparison.OURS;
import static hotprims.bench.Comparison.STOCK;
import static hotprims.bench.Markdown.change;
import static hotprims.bench.Markdown.number;
import static hotprims.bench.Markdown.pivot;
import static hotprims.bench.Markdown.ratio;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** The tables of docs/benchmarks.md. Each is made from the results of some sections. */
final class Tables {
  private Tables() {}

  static String precision(List<Result> all) {
    return pivot("Wait", all, Tables::withJdk, result -> result.rival, Tables::triple);
  }

  static String nativeWaits(List<Result> all) {
    return pivot("Wait", all, Result::title, result -> result.rival, Tables::triple);
  }

  /** A row for each workload and rival, and a column for each JDK, as a change from stock. */
  static String byJdk(List<Result> all) {
    List<Result> rivals = only(all, result -> !result.rival.equals(STOCK));
    List<String> titles = rivals.stream().map(Result::title).distinct().collect(toList());
    rivals.sort(comparingInt(result -> titles.indexOf(result.title())));
    return pivot(
        "JDK",
        rivals,
        result -> result.title() + (result.rival.equals(OURS) ? "" : ", `" + result.rival + "`"),
        result -> Integer.toString(result.jdk),
        result -> fromStock(result.beside(STOCK, all), result));
  }

  /** A row for each rate and rival. */
  static String pacers(List<Result> all) {
    return pivot(
        "JDK",
        all,
        result -> "`" + result.part.replace("pacer:1:", "") + "`, " + result.rival,
        result -> Integer.toString(result.jdk),
        result ->
            String.format(
                "%s / %s / %s [%s%%]",
                number(result.get("p50")),
                number(result.get("p90")),
                number(result.get("p99")),
                number(result.get("core"))));
  }

  /** The share of a core, with the median lateness on a row of its own where that is the point. */
  static String idleLoops(List<Result> all) {
    List<Result> timed = only(all, it -> it.part.startsWith("pacer") || it.part.equals("sleep:1:1ms"));
    return figures(
        rowsOf(all, "core", it -> "`" + it.part + "`", all),
        rowsOf(timed, "p50", it -> "`" + it.part + "`: median lateness", all));
  }

  static String pressure(List<Result> all) {
    return pivot(
        "JDK",
        only(all, result -> result.rival.equals(OURS)),
        Result::title,
        result -> Integer.toString(result.jdk),
        ours -> {
          Result stock = ours.beside(STOCK, all);
          return change(stock, ours, "p50") + " [" + change(stock, ours, "core") + "%]";
        });
  }

  static String neighbours(List<Result> all) {
    List<Result> timers = only(all, result -> result.workload.contains("timers"));
    return figures(
        rowsOf(all, "neighbour", it -> it.title() + ": its share, %", all),
        rowsOf(all, "throttled", it -> it.title() + ": throttled periods of 30", all),
        rowsOf(all, "ms", it -> it.title() + ", ms", all),
        rowsOf(timers, "mean", it -> it.title() + ": mean lateness", all),
        rowsOf(timers, "p99", it -> it.title() + ": p99", all),
        rowsOf(timers, "core", it -> it.title() + ": % of a core", all));
  }

  /** A table of one figure: stock, then ours, and the second stock run in brackets. */
  private static String rowsOf(
      List<Result> shown, String figure, Function<Result, String> rowOf, List<Result> all) {
    return pivot(
        "JDK",
        only(shown, result -> result.rival.equals(OURS) && result.figures.containsKey(figure)),
        rowOf,
        result -> Integer.toString(result.jdk),
        ours -> {
          Result again = ours.beside(AGAIN, all);
          String noise = again == null ? "" : " (" + number(again.get(figure)) + ")";
          return change(ours.beside(STOCK, all), ours, figure) + noise;
        });
  }

  /** Tables with the same columns, under the heading of the first. */
  static String figures(String first, String... more) {
    StringBuilder table = new StringBuilder(first);
    for (String rows : more) {
      table.append(rows.split("\n", 3)[2]);
    }
    return table.toString();
  }

  static String tools(List<Result> all) {
    List<String> rows = new ArrayList<>();
    for (Result ours : only(all, result -> result.rival.equals(OURS))) {
      Result stock = ours.beside(STOCK, all);
      String theirs = stock == null ? "" : number(stock.get("ms"));
      rows.add(
          Markdown.row(
              ours.title(), theirs, number(ours.get("ms")), lower(ours, STOCK, "ms", all)));
    }
    return Markdown.table(rows, "Command", "The JDK's, ms", "Ours, ms", "Times faster");
  }

  private static String fromStock(Result stock, Result ours) {
    if (ours.samples > 0) {
      return medianAndCpu(stock, ours);
    }
    String figure = ours.figures.keySet().iterator().next();
    double times = ours.get(figure) / stock.get(figure);
    String factor =
        Double.isNaN(times) || Double.isInfinite(times) ? "" : " (" + ratio(times) + "×)";
    return change(stock, ours, figure) + factor;
  }

  private static String medianAndCpu(Result stock, Result ours) {
    String cpu = ours.figures.containsKey("cpu") ? " [" + change(stock, ours, "cpu") + "]" : "";
    return change(stock, ours, "p50") + cpu;
  }

  private static String triple(Result result) {
    return String.format(
        "%s / %s [%s]",
        number(result.get("p50")), number(result.get("p99")), number(result.get("cpu")));
  }

  private static String lower(Result ours, String rival, String figure, List<Result> all) {
    Result other = ours.beside(rival, all);
    return other == null ? "" : ratio(other.get(figure) / ours.get(figure));
  }

  private static String withJdk(Result result) {
    return result.title() + ", JDK " + result.jdk;
  }

  static List<Result> only(List<Result> all, Predicate<Result> wanted) {
    return all.stream().filter(wanted).collect(toList());
  }
}
