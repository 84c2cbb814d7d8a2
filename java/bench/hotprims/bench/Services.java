package hotprims.bench;

import static java.util.Collections.singletonList;

import hotprims.common.Child;
import hotprims.common.CpuQuota;
import hotprims.common.Launch;
import hotprims.workloads.Figures;
import hotprims.workloads.Workload;
import java.util.ArrayList;
import java.util.List;

/** The sections on what hotprims gives a service, and what it costs it and its neighbours. */
final class Services {
  private static final int SHARERS = 6;

  private Services() {}

  /** One process plays all the scenes. The first is measured ten seconds after its start. */
  static void idleLoops(Turn turn) throws Exception {
    turn.compare()
        .withStockAgain()
        .run(
            "",
            "service 10000ms time-unit:1:100us time-unit:4:100us park:1:20us park:1:1ns"
                + " sleep:1:1ms poll:10:500us sleep:40:1ms object-wait:100:10ms sleep:100:1ms"
                + " pacer:1:1ms+sleep:100:1ms");
  }

  static void pacers(Turn turn) throws Exception {
    turn.compare()
        .withTimerSlackFlag()
        .withPureSpin()
        .run("", "service 1000ms pacer:1:20us pacer:1:100us pacer:1:1ms pacer:1:10ms");
  }

  static void pressure(Turn turn) throws Exception {
    turn.compare().run("5 s of sleeps of 100 µs", "service-from-start 5000ms time-unit:1:100us");
    int cores = Runtime.getRuntime().availableProcessors();
    turn.compare().run("1 kHz beside busy cores", scene("pacer:1:1ms+load:" + cores + ":10ms"));
    if (turn.canSetQuota()) {
      turn.compare()
          .underQuota(1)
          .run("1 kHz at 75% of a quota of one core", scene("pacer:1:1ms+load:1:7.4ms"));
    }
    turn.compare()
        .withOptionsInstead("budget=10%")
        .run("4 idle loops of 100 µs under `budget=10%`", scene("time-unit:4:100us"));
  }

  static void neighbours(Turn turn) throws Exception {
    turn.compare()
        .withStockAgain()
        .setUpBy(Sections::onOneCore)
        .run("A busy process on the core of a 10 kHz pacer", scene("pacer:1:100us+neighbour:1:0ns"));
    turn.compare().withStockAgain().run("30,000 timers a second", scene("timers:3000:100ms"));
    if (turn.canSetQuota()) {
      turn.compare().run("Six 5 kHz pacers share half a core", Services::shareAQuota);
    }
  }

  static void crowds(Turn turn) throws Exception {
    Comparison all = turn.compare().withStockAgain();
    all.run("Work beside 300 threads in sleep(5)", "crowd 300 5ms");
    all.run("Work beside 3,000 in sleep(50)", "crowd 3000 50ms");
  }

  private static String scene(String parts) {
    return "scene 1000ms " + parts;
  }

  /** How many of 30 periods are throttled, once all have started. */
  private static List<Figures> shareAQuota(Launch launch) throws Exception {
    List<Child> children = new ArrayList<>();
    try (CpuQuota quota = new CpuQuota(0.5)) {
      quota.confine(launch).main(Workload.class, "scene", "60000ms", "pacer:1:200us");
      try {
        while (children.size() < SHARERS) {
          children.add(launch.start());
        }
        Thread.sleep(7000);
        long before = CpuQuota.throttledPeriods(quota.folder());
        Thread.sleep(3000);
        long throttled = CpuQuota.throttledPeriods(quota.folder()) - before;
        return singletonList(new Figures().and("throttled", throttled));
      } finally {
        for (Child child : children) {
          child.finish(0);
          child.close();
        }
      }
    }
  }
}
