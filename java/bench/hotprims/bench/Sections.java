package hotprims.bench;

import hotprims.common.Launch;

/** The sections that are each a list of workloads. */
final class Sections {
  private Sections() {}

  static void precision(Turn turn) throws Exception {
    Comparison all = turn.compare().withTimerSlackFlag().withFixedMargin().withPureSpin();
    all.setUpBy(launch -> launch.arguments("-Dfewest=50", "-Dwarm-up=7000"));
    for (String wait : new String[] {"time-unit", "park"}) {
      for (String time : "50us 200us 1ms 10ms 50ms".split(" ")) {
        all.run((wait.equals("park") ? "park " : "sleep ") + time, "lateness " + wait + " " + time);
      }
    }
  }

  static void sleep(Turn turn) throws Exception {
    Comparison all = turn.compare().withOtherWaysIn().withOptions("report");
    all.run("sleep 1ms", "lateness sleep 1ms");
    turn.compare().run("sleep 7ms", "lateness sleep 7ms");
    turn.compare().run("sleep 50ms", "lateness sleep 50ms");
    turn.compare().run("sleep 20ms, not yet compiled", "lateness-interpreted sleep 20ms");
  }

  static void waits(Turn turn) throws Exception {
    turn.compare().run("TimeUnit.sleep 50us", "lateness time-unit 50us");
    turn.compare().run("parkNanos 333us", "lateness park 333us");
    turn.compare().run("Queue poll 778us", "lateness poll 778us");
    turn.compare().run("Scheduled task 778us", "lateness executor 778us");
    turn.compare().run("Object.wait 2ms", "lateness object-wait 2ms");
    turn.compare().run("Object.wait 100ms", "lateness object-wait 100ms");
    turn.compare().run("Interrupt to wake-up", "interrupt");
  }

  static void first(Turn turn) throws Exception {
    turn.compare().timesRounds(3).run("First park 100us", "first park 100us");
    turn.compare().timesRounds(3).run("First sleep 5ms", "first sleep 5ms");
  }

  static void guava(Turn turn) throws Exception {
    for (int rate : new int[] {2_000, 20_000}) {
      turn.compare().run("RateLimiter at " + rate, "guava " + rate);
    }
  }

  static void flightRecorder(Turn turn) throws Exception {
    Comparison recorded = turn.compare();
    recorded.setUpBy(launch -> launch.arguments("-XX:StartFlightRecording=settings=default"));
    recorded.run("sleep 1ms under JFR", "lateness sleep 1ms");
    recorded.run("park 25ms, which JFR records", "lateness park 25ms");
  }

  static void virtualThreads(Turn turn) throws Exception {
    if (turn.jdk.release >= 21) {
      turn.compare().run("Pinned sleep 778us", "lateness-pinned 778us");
      turn.compare().run("Unpinned sleep 778us", "lateness-virtual 778us");
      Comparison compiled = turn.compare().setUpBy(launch -> launch.arguments("-Dwarm-up=20000"));
      for (String time : "1ms 10ms 100ms".split(" ")) {
        compiled.run("Unpinned sleep " + time + ", by C2", "lateness-virtual " + time);
      }
      turn.compare().timesRounds(2).run("A switch, in ns", "virtual-switch");
    }
  }

  static void neverWaiting(Turn turn) throws Exception {
    Comparison all = turn.compare().withStockAgain();
    all.setUpBy(launch -> launch.arguments("-Xcomp", "-XX:TieredStopAtLevel=1"));
    all.run("No waits", "never-waiting");
  }

  static void yields(Turn turn) throws Exception {
    Comparison both = turn.compare().withOptions("yield=fast");
    both.run("Alone", "yield");
    both.run("Hand-off across cores", "yield-ring 2");
    both.run("Four threads a core", "yield-ring " + 4 * Runtime.getRuntime().availableProcessors());
    both.setUpBy(Sections::onOneCore).run("Hand-off on one core", "yield-ring 2");
  }

  static void disruptor(Turn turn) throws Exception {
    if (turn.jdk.release == 8) {
      System.out.println("not run on JDK 8, since Debian's Disruptor is built for Java 9");
      return;
    }
    Comparison both = turn.compare().withOptions("yield=fast");
    both.run("Yielding strategy, 30us apart", "disruptor yielding 30us");
    both.run("Sleeping strategy, 30us apart", "disruptor sleeping 30us");
    both.run("Sleeping strategy, 1ms apart", "disruptor sleeping 1ms");
  }

  static Launch onOneCore(Launch launch) {
    return launch.under("taskset", "-c", "0");
  }
}
