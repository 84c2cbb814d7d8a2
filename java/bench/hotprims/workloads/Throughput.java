package hotprims.workloads;

import hotprims.common.Threads;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Threads that each repeat a step, and the time and the process's CPU that a step takes. */
final class Throughput {
  private static final long SETTLE_MILLIS = Long.getLong("settle", 800);

  /** Zero means one whole step, for a load whose steps are long. */
  private static final long MEASURED_MILLIS = Long.getLong("measured", 400);

  /** Neither divides a cycle of steps that a workload has. */
  private static final int TIMED_EVERY = 61;

  private static final int MOST_SAMPLES = 4000;

  private final List<Loop> loops = new CopyOnWriteArrayList<>();
  private volatile boolean isMeasuring;

  private final class Loop {
    final String group;
    final long[] counts = new long[32]; // One is used, with a cache line to itself.
    final long[] samples = new long[MOST_SAMPLES];
    volatile int sampled;
    long start;

    Loop(String group) {
      this.group = group;
    }

    void repeat(Threads.Body step) throws Exception {
      while (true) {
        step.run();
        countStep();
      }
    }

    void countStep() {
      long place = ++counts[16] % TIMED_EVERY;
      if (place == 0) {
        start = System.nanoTime();
      } else if (place == 1 && start != 0 && isMeasuring) {
        samples[sampled++ % MOST_SAMPLES] = System.nanoTime() - start;
      }
    }
  }

  /** A job that keeps a core busy for about this long, and loses any time that it is kept off it. */
  static Runnable job(long nanos) {
    if (nanos == 0) {
      return () -> {};
    }
    return () -> {
      long left = nanos;
      for (long then = System.nanoTime(); left > 0; ) {
        long now = System.nanoTime();
        left -= Math.min(now - then, 1000);
        then = now;
      }
    };
  }

  /** Starts threads, of which each makes its own step. */
  Throughput add(String group, int threads, Supplier<Threads.Body> step) {
    for (int i = 0; i < threads; i++) {
      Loop loop = new Loop(group);
      loops.add(loop);
      Threads.daemon(() -> loop.repeat(step.get()));
    }
    return this;
  }

  /** For a thread that has a loop of its own, and is to run the result after each step. */
  Runnable addStepsOfAnother(String group) {
    Loop loop = new Loop(group);
    loops.add(loop);
    return loop::countStep;
  }

  /**
   * Under each group's name is the time over all its steps. For the first, there are also single
   * steps' times, and `cpu` is the whole process's for each step.
   */
  Figures measure() throws InterruptedException {
    measure(SETTLE_MILLIS / 2); // so that the JIT is done with the measuring code too
    Thread.sleep(SETTLE_MILLIS / 2);
    return measure(MEASURED_MILLIS);
  }

  private Figures measure(long millis) throws InterruptedException {
    loops.forEach(loop -> loop.sampled = 0);
    String[] groups = loops.stream().map(loop -> loop.group).distinct().toArray(String[]::new);
    if (millis == 0) {
      awaitStep(groups[0]);
    }
    isMeasuring = true;
    long cpu = -cpuNanos();
    long[] steps = Arrays.stream(groups).mapToLong(group -> -stepsOf(group)).toArray();
    long time = -System.nanoTime();
    Thread.sleep(millis);
    if (millis == 0) {
      awaitStep(groups[0]);
    }
    time += System.nanoTime();
    Arrays.setAll(steps, i -> Math.max(1, steps[i] + stepsOf(groups[i])));
    cpu += cpuNanos();
    isMeasuring = false;

    Figures figures = Figures.of(samplesOf(groups[0]));
    for (int i = 0; i < groups.length; i++) {
      figures.and(groups[i], time / 1e3 / steps[i]);
    }
    return figures.and("cpu", cpu / 1e3 / steps[0]).and("core", 100.0 * cpu / time);
  }

  private void awaitStep(String group) throws InterruptedException {
    for (long before = stepsOf(group); stepsOf(group) == before; ) {
      Thread.sleep(5);
    }
  }

  /** With many threads, to add up theirs takes too long. The process's total is only in ticks. */
  private long cpuNanos() {
    return loops.size() > 1 ? Figures.processCpuNanosInTicks() : Figures.processCpuNanos();
  }

  private long stepsOf(String group) {
    return loops.stream().filter(it -> it.group.equals(group)).mapToLong(it -> it.counts[16]).sum();
  }

  private long[] samplesOf(String group) {
    return loops.stream()
        .filter(loop -> loop.group.equals(group))
        .flatMapToLong(loop -> Arrays.stream(loop.samples, 0, Math.min(loop.sampled, MOST_SAMPLES)))
        .toArray();
  }
}
