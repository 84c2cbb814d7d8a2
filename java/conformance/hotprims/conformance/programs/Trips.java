package hotprims.conformance.programs;

import hotprims.common.RoundTrips;
import hotprims.common.Threads;
import java.util.concurrent.atomic.AtomicLong;

/** Makes round trips of each kind that is named, in a thread of that name, and checks each. */
public final class Trips {
  private static final long EACH_NANOS = 250_000_000;

  private Trips() {}

  public static void main(String[] kinds) throws Exception {
    for (String kind : kinds) {
      AtomicLong done = new AtomicLong();
      Threads.Body trip = RoundTrips.of(kind, () -> work(done));
      Thread asker = new Thread(() -> repeat(trip, done), kind);
      asker.start();
      asker.join();
    }
  }

  /** Long enough that the asker comes to wait. */
  private static void work(AtomicLong done) {
    for (long end = System.nanoTime() + 2000; System.nanoTime() < end; ) {
      continue;
    }
    done.incrementAndGet();
  }

  private static void repeat(Threads.Body trip, AtomicLong done) {
    try {
      long end = System.nanoTime() + EACH_NANOS;
      for (long trips = 1; System.nanoTime() < end; trips++) {
        trip.run();
        if (done.get() != trips) {
          throw new IllegalStateException("trip " + trips + " ended with " + done + " jobs done");
        }
      }
    } catch (Exception e) {
      e.printStackTrace();
      System.exit(1);
    }
  }
}
