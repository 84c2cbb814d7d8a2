package hotprims.bench;

import hotprims.common.CpuQuota;
import hotprims.common.Jdk;
import java.io.IOException;
import java.util.List;

/** One section's turn on one JDK. Each result is printed, and kept. */
final class Turn {
  final Jdk jdk;
  private final List<Result> results;

  Turn(Jdk jdk, List<Result> results) {
    this.jdk = jdk;
    this.results = results;
  }

  Comparison compare() {
    return new Comparison(jdk, this::add);
  }

  void add(List<Result> some) {
    results.addAll(some);
    for (Result result : some) {
      Result stock = result.beside(Comparison.STOCK, some);
      StringBuilder line = new StringBuilder();
      line.append(String.format("%-2d %-44s %-13s", result.jdk, result.title(), result.rival));
      for (String name : result.figures.keySet()) {
        if (!name.matches("p(10|25|75|95|98)|mean")) {
          double factor = stock == null ? Double.NaN : stock.get(name) / result.get(name);
          boolean shows = stock != result && factor > 0 && !name.equals("p0");
          String times = shows ? "(" + Markdown.ratio(factor) + "x)" : "";
          line.append(
              String.format(" %s %6s %-8s", name, Markdown.number(result.get(name)), times));
        }
      }
      System.out.println(line.toString().trim());
    }
  }

  /** Says why not, if not. */
  boolean canSetQuota() {
    try {
      new CpuQuota(1).close();
      return true;
    } catch (IOException e) {
      System.out.println("not run under a quota, which needs the right to make a cgroup: " + e);
      return false;
    }
  }
}
