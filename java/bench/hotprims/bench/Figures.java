package hotprims.bench;

import hotprims.common.Samples;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.LinkedHashMap;

/** What a workload measured, by name. Times are in microseconds unless the name says otherwise. */
final class Figures extends LinkedHashMap<String, Double> {
  private static final long serialVersionUID = 1;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  static Figures ofPercentiles(long[] nanos) {
    Samples samples = Samples.ofNanosAsMicros(nanos);
    return new Figures()
        .and("least", samples.percentile(0))
        .and("median", samples.median())
        .and("p90", samples.percentile(90))
        .and("p99", samples.percentile(99));
  }

  static Figures parse(String lines) {
    Figures figures = new Figures();
    for (String line : lines.split("\n")) {
      String[] parts = line.split("=");
      if (line.matches("[%\\w ]+=[-.\\dE]+")) { // The VM may print lines of its own.
        figures.put(parts[0], Double.valueOf(parts[1]));
      }
    }
    return figures;
  }

  /** The CPU time of all live platform threads of the program, in nanoseconds. */
  static long cpuNanos() {
    long sum = 0;
    for (long id : THREADS.getAllThreadIds()) {
      sum += Math.max(0, THREADS.getThreadCpuTime(id));
    }
    return sum;
  }

  Figures and(String name, double value) {
    put(name, value);
    return this;
  }
}
