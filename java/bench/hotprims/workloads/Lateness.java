package hotprims.workloads;

import hotprims.common.Threads;
import java.util.Arrays;
import java.util.List;

/** How late one thread's waits end, and the CPU that each costs. */
final class Lateness {
  private static final long RUN_NANOS = 400_000_000;
  private static final int FEWEST_WAITS = Integer.getInteger("fewest", 30);
  private static final int WAITS_TO_COMPILE = Integer.getInteger("warm-up", 700);
  private static final int NEW_THREADS = 8;

  private Lateness() {}

  /** In a program that has run for long enough for the JIT to compile its loop. */
  static Figures of(String name, long nanos) throws Exception {
    Trial trial = Trial.named(name);
    long brief = name.equals("sleep") ? 0 : 10_000;
    for (int i = 0; i < WAITS_TO_COMPILE; i++) {
      trial.run(i % 200 == 0 ? Math.min(nanos, 1_000_000) : brief); // Both paths get compiled.
    }
    Thread.sleep(100); // The compiler finishes, and the budget forgets the rush.
    return repeat(trial, nanos);
  }

  /** From the program's first waits on. */
  static Figures interpreted(String name, long nanos) throws Exception {
    return repeat(Trial.named(name), nanos);
  }

  /** The first wait of the process, and then that of each of some new threads. */
  static List<Figures> ofFirstWaits(String name, long nanos) throws Exception {
    Trial trial = Trial.named(name);
    trial.run(0); // Loads and links the classes on the way.
    long first = trial.run(nanos);
    long[] others = new long[NEW_THREADS];
    for (int i = 0; i < others.length; i++) {
      int index = i;
      Threads.daemon(() -> others[index] = trial.run(nanos)).join();
    }
    return Arrays.asList(
        Figures.of(first).asPart("of the process"), Figures.of(others).asPart("of a new thread"));
  }

  static Figures ofVirtualThread(boolean pinned, long nanos) throws Exception {
    Figures[] figures = {null};
    Threads.Body measure = () -> figures[0] = of("time-unit", nanos);
    Threads.start(Threads.virtual(), pinned ? () -> Threads.pinnedOnce(measure) : measure).join();
    return figures[0];
  }

  private static Figures repeat(Trial trial, long nanos) throws Exception {
    long[] lateness = new long[(int) Math.max(FEWEST_WAITS, RUN_NANOS / Math.max(nanos, 200_000))];
    Figures.cpuNanos();
    for (int i = 0; i < lateness.length / 8; i++) {
      trial.run(nanos);
    }
    long cpuBefore = Figures.cpuNanos();
    for (int i = 0; i < lateness.length; i++) {
      lateness[i] = trial.run(nanos);
    }
    return Figures.of(lateness)
        .and("cpu", (Figures.cpuNanos() - cpuBefore) / 1e3 / lateness.length);
  }
}
