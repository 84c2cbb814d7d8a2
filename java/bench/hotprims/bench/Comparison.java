package hotprims.bench;

import com.google.gson.Gson;
import hotprims.common.CpuQuota;
import hotprims.common.Jdk;
import hotprims.common.Launch;
import hotprims.common.Way;
import hotprims.workloads.Figures;
import hotprims.workloads.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Runs a workload on the stock JDK and on its rivals by turns, each time in a fresh process. */
final class Comparison {
  static final String STOCK = "stock";
  static final String OURS = "hotprims";
  static final String SLACK = "TimerSlack=1";
  static final String MARGIN = "fixed margin";
  static final String SPIN = "pure spin";

  private static final int ROUNDS = Integer.parseInt(System.getenv().getOrDefault("ROUNDS", "3"));

  /** Takes one measurement with a launch that has no main class yet. */
  interface Measure {
    List<Figures> take(Launch launch) throws Exception;
  }

  final Jdk jdk;
  private final Consumer<List<Result>> out;
  private final Map<String, Supplier<Launch>> rivals = new LinkedHashMap<>();
  private UnaryOperator<Launch> setUp = launch -> launch;
  private double quota;
  private int rounds = ROUNDS;
  private int mostRounds;
  private Predicate<List<Result>> isInDoubt = results -> false;

  /** Of the stock JDK and the preloaded library, to begin with. */
  Comparison(Jdk jdk, Consumer<List<Result>> out) {
    this.jdk = jdk;
    this.out = out;
    rivals.put(STOCK, () -> new Launch(jdk, Way.STOCK));
    rivals.put(OURS, () -> new Launch(jdk, Way.PRELOAD));
  }

  Comparison withOtherWaysIn() {
    for (Way way : new Way[] {Way.AGENT, Way.LAUNCHER}) {
      rivals.put(way.toString(), () -> new Launch(jdk, way));
    }
    return this;
  }

  Comparison withOptions(String options) {
    rivals.put(options, () -> new Launch(jdk, Way.PRELOAD).options(options));
    return this;
  }

  /** The best that a stock JDK can do, if this one has the flag. */
  Comparison withTimerSlackFlag() throws Exception {
    Supplier<Launch> flagged = stockWith("-XX:+UnlockExperimentalVMOptions", "-XX:TimerSlack=1");
    if (flagged.get().arguments("-version").run().status == 0) {
      rivals.put(SLACK, flagged);
    }
    return this;
  }

  /** What programs do for themselves. */
  Comparison withSpinning() {
    rivals.put(MARGIN, stockWith("-Dinstead=fixed-margin"));
    rivals.put(SPIN, stockWith("-Dinstead=spin"));
    return this;
  }

  Comparison timesRounds(int factor) {
    rounds *= factor;
    return this;
  }

  /** One round, and then up to `most` of stock and ours, while the results so far are in doubt. */
  Comparison roundsWhile(Predicate<List<Result>> doubt, int most) {
    rounds = 1;
    mostRounds = most;
    isInDoubt = doubt;
    return this;
  }

  Comparison setUpBy(UnaryOperator<Launch> change) {
    setUp = change;
    return this;
  }

  /** In a cgroup with a quota of so many cores. Zero means none. */
  Comparison underQuota(double cores) {
    quota = cores;
    return this;
  }

  /** `workload` is the arguments of {@link Workload}. */
  void run(String title, String workload) throws Exception {
    run(title, launch -> figuresOf(launch, workload));
  }

  static List<Figures> figuresOf(Launch launch, String workload) throws Exception {
    String[] lines =
        launch.main(Workload.class, workload.split(" ")).run().outOrThrow().split("\n");
    return Arrays.asList(new Gson().fromJson(lines[lines.length - 1], Figures[].class));
  }

  void run(String title, Measure measure) throws Exception {
    Map<List<String>, List<Figures>> runs = new LinkedHashMap<>(); // by part and rival
    List<Result> results = new ArrayList<>();
    for (int done = 0; done < rounds || (done < mostRounds && isInDoubt.test(results)); done++) {
      List<String> order = new ArrayList<>(rivals.keySet());
      if (done >= rounds) {
        order.retainAll(Arrays.asList(STOCK, OURS));
      }
      if (done % 2 == 1) {
        Collections.reverse(order); // so that a drift of the machine favours none
      }
      for (String rival : order) {
        for (Figures part : take(measure, setUp.apply(rivals.get(rival).get()))) {
          runs.computeIfAbsent(Arrays.asList(part.part, rival), key -> new ArrayList<>()).add(part);
        }
      }
      results.clear();
      runs.forEach((key, all) -> results.add(new Result(jdk.release, title, key.get(1), all)));
    }
    out.accept(results);
  }

  private List<Figures> take(Measure measure, Launch launch) throws Exception {
    if (quota == 0) {
      return measure.take(launch);
    }
    try (CpuQuota group = new CpuQuota(quota)) {
      return measure.take(group.confine(launch).arguments("-Dcgroup=" + group.folder()));
    }
  }

  private Supplier<Launch> stockWith(String... arguments) {
    return () -> new Launch(jdk, Way.STOCK).arguments(arguments);
  }
}
