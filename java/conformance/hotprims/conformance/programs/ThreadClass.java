package hotprims.conformance.programs;

import hotprims.conformance.Probe;

/** Shows what has become of java.lang.Thread: the name that it gives, and its redefinitions. */
public final class ThreadClass {
  private ThreadClass() {}

  public static void main(String[] args) throws InterruptedException {
    Thread.sleep(0, 1000);
    int count = Probe.timesRedefined(Thread.class);
    System.out.print(new Thread().getName() + ", redefined " + count + " times");
  }
}
