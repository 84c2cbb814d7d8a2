package hotprims.bench;

import hotprims.common.CpuQuota;
import hotprims.common.Jdk;
import hotprims.common.Launch;
import hotprims.common.Samples;
import hotprims.common.Way;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Runs one workload on the stock JDK and on its rivals by turns, and prints a line for each. */
final class Comparison {
  /** Takes one measurement with a launch that has no main class yet. */
  interface Measure {
    Figures take(Launch launch) throws IOException, InterruptedException;
  }

  private final Jdk jdk;
  private final Map<String, Supplier<Launch>> rivals = new LinkedHashMap<>();
  private int rounds;

  Comparison(Jdk jdk, int rounds) {
    this.jdk = jdk;
    this.rounds = rounds;
    with(Way.STOCK);
  }

  Comparison with(Way... ways) {
    for (Way way : ways) {
      rivals.put(way.toString(), () -> new Launch(jdk, way));
    }
    return this;
  }

  Comparison withOptions(String options) {
    rivals.put(options, () -> new Launch(jdk, Way.PRELOAD).options(options));
    return this;
  }

  /** The best that a stock JDK can do, if this one has the flag. */
  Comparison withTimerSlackFlag() throws IOException, InterruptedException {
    Supplier<Launch> flagged =
        () ->
            new Launch(jdk, Way.STOCK)
                .arguments("-XX:+UnlockExperimentalVMOptions", "-XX:TimerSlack=1");
    if (flagged.get().arguments("-version").run().status == 0) {
      rivals.put("TimerSlack=1", flagged);
    }
    return this;
  }

  Comparison timesRounds(int factor) {
    rounds *= factor;
    return this;
  }

  void run(String workload) throws IOException, InterruptedException {
    run(workload, launch -> figuresOf(launch, workload));
  }

  void runOnOneCore(String workload) throws IOException, InterruptedException {
    run(workload + " (one core)",
        launch -> figuresOf(launch.under("taskset", "-c", "0"), workload));
  }

  void runUnderJfr(String workload) throws IOException, InterruptedException {
    String flag = "-XX:StartFlightRecording=settings=default";
    run(workload + " (JFR)", launch -> figuresOf(launch.arguments(flag), workload));
  }

  void runUnderQuota(double cores, String workload) throws IOException, InterruptedException {
    run(
        workload + " (" + cores + " cores)",
        launch -> {
          try (CpuQuota quota = new CpuQuota(cores)) {
            return figuresOf(quota.confine(launch), workload + " " + quota.folder());
          }
        });
  }

  /** Each figure is the median over the rounds, and its factor is the stock figure over it. */
  void run(String title, Measure measure) throws IOException, InterruptedException {
    Map<String, List<Figures>> results = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Map.Entry<String, Supplier<Launch>> rival : rivals.entrySet()) {
        Figures figures = measure.take(rival.getValue().get());
        results.computeIfAbsent(rival.getKey(), name -> new ArrayList<>()).add(figures);
      }
    }
    Figures stock = summary(results.get("stock"));
    results.forEach(
        (rival, all) -> {
          StringBuilder line = new StringBuilder();
          line.append(String.format("%-2d %-36s %-13s", jdk.release, title, rival));
          summary(all).forEach((name, value) -> line.append(cell(name, value, stock.get(name))));
          System.out.println(line.toString().trim());
        });
  }

  private static String cell(String name, double value, double stock) {
    boolean hasFactor = value != stock && value > 0 && stock > 0 && !name.equals("least");
    double factor = stock / value;
    String times = String.format(Locale.ROOT, factor < 10 ? "(%.2fx)" : "(%.0fx)", factor);
    return String.format(Locale.ROOT, " %s %8.2f %-8s", name, value, hasFactor ? times : "");
  }

  private static Figures summary(List<Figures> all) {
    Figures summary = new Figures();
    for (String name : all.get(0).keySet()) {
      Samples samples = new Samples(all.stream().mapToDouble(one -> one.get(name)).toArray());
      summary.put(name, name.equals("least") ? samples.percentile(0) : samples.median());
    }
    return summary;
  }

  private static Figures figuresOf(Launch launch, String workload)
      throws IOException, InterruptedException {
    return Figures.parse(launch.main(Workload.class, workload.split(" ")).run().outOrThrow());
  }
}
