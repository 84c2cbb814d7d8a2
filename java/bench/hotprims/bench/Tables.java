package hotprims.bench;

import static hotprims.bench.Comparison.MARGIN;
import static hotprims.bench.Comparison.OURS;
import static hotprims.bench.Comparison.SLACK;
import static hotprims.bench.Comparison.STOCK;
import static hotprims.bench.Markdown.change;
import static hotprims.bench.Markdown.number;
import static hotprims.bench.Markdown.pivot;
import static hotprims.bench.Markdown.ratio;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The tables of docs/benchmarks.md. Each is made from the results of some sections. */
final class Tables {
  private Tables() {}

  static String precision(List<Result> all) {
    return pivot("Wait", all, Tables::withJdk, result -> result.rival, Tables::triple);
  }

  static String precisionRatios(List<Result> all) {
    List<String> rows = new ArrayList<>();
    for (Result ours : only(all, result -> result.rival.equals(OURS))) {
      rows.add(
          Markdown.row(
              withJdk(ours),
              lower(ours, STOCK, "p50", all),
              lower(ours, SLACK, "p50", all),
              lower(ours, STOCK, "p99", all),
              lower(ours, SLACK, "p99", all),
              lower(ours, MARGIN, "cpu", all)));
    }
    return Markdown.table(
        rows, "Wait", "Median: stock", SLACK, "p99: stock", SLACK, "CPU: " + MARGIN);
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

  static String sweep(List<Result> all, String machine) {
    List<Result> ours = only(all, it -> it.rival.equals(OURS) && it.workload.startsWith(machine));
    return pivot(
        "Interface × threads",
        ours,
        result -> result.workload.substring(machine.length() + 2),
        result -> result.part,
        result -> medianAndCpu(result.beside(STOCK, all), result));
  }

  /** The rows of the sweep that all alternatives took part in, at one length of wait. */
  static String sweepAlternatives(List<Result> all) {
    List<Result> shown = only(all, it -> it.part.equals("1ms") && it.beside(MARGIN, all) != null);
    return pivot(
        "Machine: interface × threads",
        shown,
        result -> result.workload,
        result -> result.rival,
        result -> triple(result) + workBesideStock(result, all));
  }

  private static String workBesideStock(Result result, List<Result> all) {
    double work = result.get("work") / result.beside(STOCK, all).get("work");
    return Double.isNaN(work) ? "" : ", work " + ratio(work) + "×";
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

  private static List<Result> only(List<Result> all, Predicate<Result> wanted) {
    return all.stream().filter(wanted).collect(toList());
  }
}
