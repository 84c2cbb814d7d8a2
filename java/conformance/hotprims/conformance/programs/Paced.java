package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/**
 * The main thread keeps to a schedule for a second, beside what its argument names: "idle-loops",
 * "load" or "nothing". It prints how many reads it made meanwhile, and how many descriptors the
 * thread of hotprims can see.
 */
public final class Paced {
  public static final int TICKS = 200;

  private static final long PERIOD = 5_000_000;

  private Paced() {}

  public static void main(String[] args) throws Exception {
    for (int i = 0; args[0].equals("idle-loops") && i < 30; i++) {
      forEver(() -> Thread.sleep(1));
    }
    if (args[0].equals("load")) {
      forEver(Thread::yield);
    }
    pace(10); // The VM reads files as it loads classes.
    reads();
    long ofLooking = -reads() + reads();
    long before = reads();
    pace(TICKS);
    long ofPacing = reads() - before - ofLooking;
    System.out.print(ofPacing + " reads, " + descriptorsOfHotprims() + " open");
  }

  private static void pace(int ticks) throws InterruptedException {
    long due = System.nanoTime();
    for (int tick = 0; tick < ticks; tick++) {
      due = Math.max(due, System.nanoTime() - PERIOD / 2) + PERIOD;
      // Work that varies, as a frame's does.
      for (long end = System.nanoTime() + tick % 3 * 50_000; System.nanoTime() < end; ) {
        continue;
      }
      Wait.PARK.pause(due - System.nanoTime());
    }
  }

  private static void forEver(Threads.Body body) {
    Threads.daemon(
        () -> {
          while (true) {
            body.run();
          }
        });
  }

  private static long reads() throws IOException {
    Path file = Paths.get("/proc/thread-self/io");
    return Files.exists(file) ? Long.parseLong(Files.readAllLines(file).get(2).split(" ")[1]) : 0;
  }

  /** Those of the program show by its standard output. */
  private static String descriptorsOfHotprims() throws IOException {
    for (File task : new File("/proc/self/task").listFiles()) {
      if (Files.readAllLines(new File(task, "comm").toPath()).contains("hotprims load")) {
        return new File(task, "fd/1").exists() ? "the program's" : "none";
      }
    }
    return "no thread";
  }
}
