package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Shows how it was started, then ends in the way that its first argument names. */
public final class Echo {
  private Echo() {}

  public static void main(String[] args) throws InterruptedException {
    System.out.println(Thread.currentThread().getName() + " " + Arrays.asList(args));
    for (String name :
        "java.class.path java.home sun.java.command sun.java.launcher x".split(" ")) {
      System.out.println(name + "=" + System.getProperty(name));
    }
    switch (args.length == 0 ? "" : args[0]) {
      case "exit":
        System.exit(42);
        break;
      case "throw":
        throw new IllegalStateException("from main");
      case "outlive":
        Thread main = Thread.currentThread();
        Threads.start(Thread::new, () -> printAfter(main));
        break;
      case "recurse":
        System.out.println(depth(Integer.parseInt(args[1])));
        break;
      case "traces":
        printTraces();
        break;
      default:
        break;
    }
  }

  private static void printAfter(Thread main) throws InterruptedException {
    main.join();
    System.out.println("main has ended");
  }

  private static int depth(int left) {
    return left == 0 ? 0 : 1 + depth(left - 1);
  }

  private static void printTraces() {
    Threads.Body[] failures = {
      () -> Thread.sleep(-1),
      () -> Thread.sleep(-1, 1),
      () -> Thread.sleep(1, -1),
      () -> Thread.sleep(Long.MAX_VALUE, 999_999),
      () -> Thread.sleep(5),
      () -> Thread.sleep(0, 5),
      () -> TimeUnit.MICROSECONDS.sleep(1400),
      () -> Wait.OBJECT_WAIT.pause(1),
    };
    for (Threads.Body failure : failures) {
      try {
        Thread.currentThread().interrupt();
        failure.run();
      } catch (Exception e) {
        for (StackTraceElement frame : e.getStackTrace()) {
          System.err.println(e + " at " + frame);
        }
      }
    }
  }
}
