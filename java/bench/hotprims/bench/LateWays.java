package hotprims.bench;

import static hotprims.bench.Markdown.number;
import static java.util.Collections.singletonList;

import hotprims.common.Build;
import hotprims.common.Launch;
import hotprims.common.Way;
import java.nio.file.Path;
import java.util.List;

/** The sections on the jar, attach and status. */
final class LateWays {
  private LateWays() {}

  static void waysIn(Turn turn) throws Exception {
    Comparison all = turn.compare().withoutPreload();
    all.with("install()", () -> joining(turn, "install").withTheJar());
    all.with("attach", () -> joining(turn, "on"));
    all.with("attach, then off", () -> joining(turn, "on off"));
    all.run("parkNanos 333us", "lateness park 333us");
    all.run("A round trip", "mean-of-load fixed-pool:1:1us");
    if (turn.jdk.release >= 21) {
      all.timesRounds(2).run("A virtual thread's switch, in ns", "virtual-switch");
    }

    Path empty = Build.JAR.resolveSibling("hotprims-empty.jar");
    Comparison agents = turn.compare().withoutPreload().timesRounds(15);
    agents.with("-javaagent", () -> new Launch(turn.jdk, Way.JAR));
    agents.setUpBy(launch -> launch.arguments("-javaagent:" + empty, "-jar", empty.toString()));
    agents.run(
        "Start-up with another agent, ms", launch -> singletonList(Commands.time(launch.builder())));
  }

  /** Each JVM starts as a stock one, and attaches hotprims to itself. */
  static void status(Turn turn) throws Exception {
    Comparison alone = turn.compare().withoutPreload();
    alone.run("Attach among 1,000 threads", "attach 1000");
    alone.run("A 1 kHz pacer", "status pacer");
    alone.run("A round trip", "status fixed-pool");
  }

  static String statusTable(List<Result> all) {
    return Tables.figures(
        rows(all, "ms", "ms", null),
        rows(all, "median lateness", "own median", "status median"),
        rows(all, "added CPU", "own CPU", "status CPU"));
  }

  private static String rows(List<Result> all, String what, String own, String shown) {
    return Markdown.pivot(
        "JDK",
        Tables.only(all, result -> result.figures.containsKey(own)),
        result -> result.title() + ": " + what,
        result -> Integer.toString(result.jdk),
        result -> number(result.get(own)) + (shown == null ? "" : " / " + number(result.get(shown))));
  }

  private static Launch joining(Turn turn, String way) {
    return new Launch(turn.jdk, Way.STOCK).arguments("-Djoin=" + way);
  }
}
