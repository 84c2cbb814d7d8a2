package hotprims.workloads;

import hotprims.common.Threads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/**
 * A row of the sweep. Some threads all use one interface, with one length of wait after another,
 * and perhaps beside a busy worker for each core.
 */
final class Crowd {
  private static final String MIXED = "mixed";
  private static final long LONGEST = 100_000_000;
  private static final long LEAD_NANOS = 60_000_000;
  private static final long RUN_NANOS = 250_000_000;
  private static final long RUN_NANOS_A_THREAD = 200_000; // One turn each can take 200 ms.
  private static final int FEWEST_WAITS = 6;
  private static final int MOST_SAMPLES = 4_000;

  /** The time for which all threads wait in one way. Waits before `from` are not counted. */
  private static final class Phase {
    final long nanos; // or zero, for lengths at random
    final long from = System.nanoTime() + LEAD_NANOS;
    final long until;
    final long[] samples = new long[MOST_SAMPLES];
    final AtomicLong counted = new AtomicLong();
    final LongAdder waits = new LongAdder();
    final LongAdder work = new LongAdder();

    Phase(long nanos, int threads) {
      this.nanos = nanos;
      long shortest = Math.max(RUN_NANOS, threads * RUN_NANOS_A_THREAD);
      until = from + Math.max(shortest, FEWEST_WAITS * (nanos == 0 ? LONGEST : nanos));
    }

    /** Keeps a fair sample of all that it is given. */
    void count(long lateness) {
      long place = counted.getAndIncrement();
      place = place < MOST_SAMPLES ? place : ThreadLocalRandom.current().nextLong(place + 1);
      if (place < MOST_SAMPLES) {
        samples[(int) place] = lateness;
      }
    }
  }

  private final Trial trial;
  private final long unit;
  private final Phaser turnstile;
  private final long[] workers;
  private volatile Phase phase = new Phase(1, 0);

  Crowd(String name, int threads, boolean isBusy) {
    boolean isVirtual = name.equals("virtual");
    trial = Trial.named(isVirtual ? "time-unit" : name);
    unit = name.equals("sleep") || name.equals("object-wait") ? 1_000_000 : 1;
    turnstile = new Phaser(threads + 1);
    ThreadFactory factory = isVirtual ? Threads.virtual() : Threads::newDaemon;
    for (int i = 0; i < threads; i++) {
      Threads.start(factory, this::takePart);
    }
    workers = new long[isBusy ? Runtime.getRuntime().availableProcessors() : 0];
    for (int i = 0; i < workers.length; i++) {
      workers[i] = Threads.daemon(this::work).getId();
    }
  }

  List<Figures> measure(List<String> lengths) {
    run(Math.max(unit, turnstile.getRegisteredParties() * 50_000L / 2)); // warms up
    List<Figures> all = new ArrayList<>();
    for (String length : lengths) {
      all.add(run(length.equals(MIXED) ? 0 : Workload.nanos(length)).asPart(length));
    }
    return all;
  }

  private Figures run(long nanos) {
    long cpu = cpuNanos();
    Phase now = phase = new Phase(nanos, turnstile.getRegisteredParties());
    turnstile.arriveAndAwaitAdvance();
    turnstile.arriveAndAwaitAdvance();
    int kept = (int) Math.min(now.counted.get(), MOST_SAMPLES);
    Figures figures = Figures.of(Arrays.copyOf(now.samples, kept));
    figures.and("cpu", (cpuNanos() - cpu) / 1e3 / Math.max(1, now.waits.sum()));
    return workers.length == 0 ? figures : figures.and("work", now.work.sum());
  }

  private long cpuNanos() {
    return Figures.cpuNanos() - Figures.cpuNanos(workers);
  }

  private void takePart() throws Exception {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    while (true) {
      turnstile.arriveAndAwaitAdvance();
      Phase now = phase;
      // The threads of a real program are not in step.
      LockSupport.parkNanos(random.nextLong(Math.min(now.nanos + 1, LEAD_NANOS)));
      for (long start = System.nanoTime(); start < now.until; start = System.nanoTime()) {
        long nanos = now.nanos != 0 ? now.nanos : anyLength(random);
        long lateness = trial.run((nanos + unit - 1) / unit * unit);
        now.waits.increment();
        if (start >= now.from) {
          now.count(lateness);
        }
      }
      turnstile.arriveAndAwaitAdvance();
    }
  }

  /** From 10 us to 100 ms, each decade as likely as another. */
  private static long anyLength(ThreadLocalRandom random) {
    return (long) (LONGEST / Math.pow(1e4, random.nextDouble()));
  }

  private void work() {
    while (true) {
      Bystanders.work(10_000);
      Phase now = phase;
      long time = System.nanoTime();
      if (now.from <= time && time < now.until) {
        now.work.increment();
      }
    }
  }
}
