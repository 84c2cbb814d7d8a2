package hotprims.common;

import java.util.Arrays;

/** Measurements, for their percentiles. */
public final class Samples {
  private final double[] sorted;

  public Samples(double[] values) {
    sorted = values.clone();
    Arrays.sort(sorted);
  }

  public static Samples ofNanosAsMicros(long[] nanos) {
    return new Samples(Arrays.stream(nanos).mapToDouble(n -> n / 1e3).toArray());
  }

  /** By nearest rank: 0 is the least and 100 the greatest. */
  public double percentile(double percent) {
    return sorted[(int) Math.round(percent / 100 * (sorted.length - 1))];
  }

  public double median() {
    return percentile(50);
  }

  public double shareBetween(double from, double below) {
    return Arrays.stream(sorted).filter(v -> from <= v && v < below).count()
        / (double) sorted.length;
  }
}
