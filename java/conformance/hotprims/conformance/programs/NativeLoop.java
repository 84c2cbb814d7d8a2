package hotprims.conformance.programs;

import hotprims.common.Threads;

/** Waits in each of Netty's ways, on a thread of that name, by the library that it is given. */
public final class NativeLoop {
  public static final String[] WAYS = {"millis", "nanos"};

  private NativeLoop() {}

  private static native void waitFor(char way, int millis);

  public static void main(String[] args) throws Exception {
    System.load(args[0]);
    for (String way : WAYS) {
      Threads.start(task -> new Thread(task, way), () -> repeat(way)).join();
    }
  }

  private static void repeat(String way) {
    for (int i = 0; i < EachWait.TIMES; i++) {
      long start = System.nanoTime();
      waitFor(way.charAt(0), 2);
      if (System.nanoTime() - start < 2_000_000) {
        System.out.println(way + " ended early");
      }
    }
  }
}
