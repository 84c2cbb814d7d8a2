package hotprims.conformance.programs;

import hotprims.common.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Ten threads yield beside a busy one. Prints how many yields it takes to give the core away. */
public final class Yielders {
  private static volatile boolean done;

  private Yielders() {}

  public static void main(String[] args) throws Exception {
    AtomicLong yields = new AtomicLong();
    AtomicLong switches = new AtomicLong();
    List<Thread> yielders = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      yielders.add(
          Threads.daemon(
              () -> {
                while (!done) {
                  Thread.yield();
                  yields.incrementAndGet();
                }
                switches.addAndGet(Long.parseLong(status("nonvoluntary_ctxt_switches")));
              }));
    }
    for (long start = System.nanoTime(); !done; ) {
      done = System.nanoTime() - start > 150_000_000;
    }
    for (Thread yielder : yielders) {
      yielder.join();
    }
    System.out.print(yields.doubleValue() / switches.get());
  }

  /** A field of the calling thread's status in /proc. */
  public static String status(String name) throws IOException {
    for (String line : Files.readAllLines(Paths.get("/proc/thread-self/status"))) {
      if (line.startsWith(name + ":")) {
        return line.substring(name.length() + 1).trim();
      }
    }
    throw new IOException("/proc does not give " + name);
  }
}
