package hotprims.workloads;

import com.sun.management.OperatingSystemMXBean;
import hotprims.common.Samples;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What one run of a workload measured. Times are in microseconds unless a name says otherwise. */
public final class Figures {
  private static final File OWN_THREADS = new File("/proc/self/task");

  /** Which part of the workload, if it has several. */
  public String part = "";

  public final Map<String, Double> values = new LinkedHashMap<>();

  /** Single times in nanoseconds, mostly of lateness. Those of several runs are pooled. */
  public long[] samples = {};

  private static final class Cpu {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static final Optional<Path> OURS =
        tasks(OWN_THREADS)
            .filter(task -> firstLine(task.resolve("comm"), "").startsWith("hotprims l"))
            .findAny();
  }

  static Figures of(long... samples) {
    Figures figures = new Figures();
    figures.samples = samples;
    return figures;
  }

  static double medianMicros(long[] nanos) {
    return Samples.ofNanosAsMicros(nanos).median();
  }

  /** The CPU time of all live platform threads of the program and of hotprims, in nanoseconds. */
  static long cpuNanos() {
    return cpuNanos(Cpu.THREADS.getAllThreadIds()) + Cpu.OURS.map(Figures::cpuNanosOf).orElse(0L);
  }

  /** The same with the VM's own threads. It is exact, where the process's total is in ticks. */
  static long processCpuNanos() {
    return cpuNanosOfAll(OWN_THREADS);
  }

  /** Of a process's folder of threads under /proc. */
  static long cpuNanosOfAll(File threads) {
    return tasks(threads).mapToLong(Figures::cpuNanosOf).sum();
  }

  static long processCpuNanosInTicks() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime();
  }

  /** Of a thread's folder under /proc. */
  static long cpuNanosOf(Path task) {
    return Long.parseLong(firstLine(task.resolve("schedstat"), "0").split(" ")[0]);
  }

  private static Stream<Path> tasks(File threads) {
    return Arrays.stream(threads.listFiles()).map(File::toPath);
  }

  private static String firstLine(Path file, String ifGone) {
    try {
      return Files.readAllLines(file).get(0);
    } catch (IOException threadHasEnded) {
      return ifGone;
    }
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
