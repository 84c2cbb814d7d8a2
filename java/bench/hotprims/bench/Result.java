package hotprims.bench;

import static java.util.stream.Collectors.toList;

import hotprims.common.Samples;
import hotprims.workloads.Figures;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All rounds of one workload with one rival. Its fields are those of the JSON. */
final class Result {
  static final int[] PERCENTILES = {0, 10, 25, 50, 75, 90, 95, 98, 99};

  int jdk;
  String workload;
  String part;
  String rival;
  int rounds;
  int samples;

  /** A percentile such as p50 is of all rounds' samples. Any other is the median of the rounds. */
  final Map<String, Double> figures = new LinkedHashMap<>();

  /** The median of each round's samples, in order. */
  double[] medians;

  /** Each round's value of the figures that are medians. */
  final Map<String, double[]> byRound = new LinkedHashMap<>();

  Result(int jdk, String workload, String rival, List<Figures> runs) {
    this.jdk = jdk;
    this.workload = workload;
    this.rival = rival;
    part = runs.get(0).part;
    rounds = runs.size();

    long[] pooled = runs.stream().flatMapToLong(run -> Arrays.stream(run.samples)).toArray();
    samples = pooled.length;
    if (samples > 0) {
      Samples sorted = Samples.ofNanosAsMicros(pooled);
      for (int percent : PERCENTILES) {
        figures.put("p" + percent, sorted.percentile(percent));
      }
      figures.put("mean", Arrays.stream(pooled).average().getAsDouble() / 1e3);
    }
    medians =
        runs.stream()
            .filter(run -> run.samples.length > 0)
            .mapToDouble(run -> Samples.ofNanosAsMicros(run.samples).median())
            .toArray();
    for (String name : runs.get(0).values.keySet()) {
      double[] values = runs.stream().mapToDouble(run -> run.values.get(name)).toArray();
      byRound.put(name, values.clone());
      figures.put(name, new Samples(values).median());
    }
  }

  double get(String figure) {
    return figures.getOrDefault(figure, Double.NaN);
  }

  static List<Result> ours(List<Result> all) {
    return all.stream().filter(it -> it.rival.equals(Comparison.OURS)).collect(toList());
  }

  /** This figure as times stock's, and then the second stock run's. */
  String timesStock(String figure, List<Result> all) {
    Result stock = beside(Comparison.STOCK, all);
    Result again = beside(Comparison.AGAIN, all);
    return over(stock, figure) + " (" + again.over(stock, figure) + ")";
  }

  /** The machine changes pace within seconds, so each round is compared by itself. */
  private String over(Result other, String figure) {
    double[] ratios = new double[rounds];
    Arrays.setAll(ratios, i -> byRound.get(figure)[i] / other.byRound.get(figure)[i]);
    return Markdown.ratio(new Samples(ratios).median());
  }

  String title() {
    return part.isEmpty() || workload.isEmpty() ? workload + part : workload + ", " + part;
  }

  /** The result for the same work with another rival, or null. */
  Result beside(String other, List<Result> all) {
    return all.stream()
        .filter(it -> it.jdk == jdk && it.title().equals(title()) && it.rival.equals(other))
        .findFirst()
        .orElse(null);
  }
}
