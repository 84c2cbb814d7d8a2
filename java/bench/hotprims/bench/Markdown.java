package hotprims.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Figures as text, and tables of them. */
final class Markdown {
  private Markdown() {}

  static String number(double value) {
    String format = Math.abs(value) < 0.095 ? "%.2f" : Math.abs(value) < 9.95 ? "%.1f" : "%,.0f";
    return value == 0 ? "0" : String.format(Locale.ROOT, format, value);
  }

  static String ratio(double value) {
    return value < 2 ? String.format(Locale.ROOT, "%.2f", value) : number(value);
  }

  static String change(Result from, Result to, String figure) {
    return number(from.get(figure)) + " → " + number(to.get(figure));
  }

  static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  static String table(List<String> rows, String... headings) {
    String rule = "|" + String.join("", Collections.nCopies(headings.length, "---|")) + "\n";
    return row(headings) + rule + String.join("", rows);
  }

  /** A table with a cell for each result. Rows and columns come in the order of first use. */
  static String pivot(
      String corner,
      List<Result> results,
      Function<Result, String> rowOf,
      Function<Result, String> columnOf,
      Function<Result, String> cellOf) {
    Set<String> columns = new LinkedHashSet<>(Collections.singleton(corner));
    Map<String, Map<String, String>> cells = new LinkedHashMap<>();
    for (Result result : results) {
      Map<String, String> row =
          cells.computeIfAbsent(rowOf.apply(result), k -> new LinkedHashMap<>());
      row.put(corner, rowOf.apply(result));
      row.put(columnOf.apply(result), cellOf.apply(result));
      columns.add(columnOf.apply(result));
    }
    List<String> rows = new ArrayList<>();
    for (Map<String, String> row : cells.values()) {
      rows.add(
          row(columns.stream().map(name -> row.getOrDefault(name, "")).toArray(String[]::new)));
    }
    return table(rows, columns.toArray(new String[0]));
  }
}
