package hotprims.workloads;

import hotprims.common.Samples;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** What one run of a workload measured. Times are in microseconds unless a name says otherwise. */
public final class Figures {
  /** Which part of the workload, if it has several. */
  public String part = "";

  public final Map<String, Double> values = new LinkedHashMap<>();

  /** Single times in nanoseconds, mostly of lateness. Those of several runs are pooled. */
  public long[] samples = {};

  private static final class Cpu {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  }

  static Figures of(long... samples) {
    Figures figures = new Figures();
    figures.samples = samples;
    return figures;
  }

  static double medianMicros(long[] nanos) {
    return Samples.ofNanosAsMicros(nanos).median();
  }

  /** The CPU time of all live platform threads of the program, in nanoseconds. */
  static long cpuNanos() {
    return cpuNanos(Cpu.THREADS.getAllThreadIds());
  }

  static long cpuNanos(long[] threads) {
    return Arrays.stream(threads).map(id -> Math.max(0, Cpu.THREADS.getThreadCpuTime(id))).sum();
  }

  public Figures and(String name, double value) {
    values.put(name, value);
    return this;
  }

  Figures asPart(String name) {
    part = name;
    return this;
  }
}
