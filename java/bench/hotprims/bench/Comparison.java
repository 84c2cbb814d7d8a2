package hotprims.bench;

import com.google.gson.Gson;
import hotprims.common.CpuQuota;
import hotprims.common.Jdk;
import hotprims.common.Launch;
import hotprims.common.Way;
import hotprims.workloads.Figures;
import hotprims.workloads.Workload;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Runs a workload on the stock JDK and on its rivals by turns, each time in a fresh process. */
final class Comparison {
  static final String STOCK = "stock";
  static final String AGAIN = "stock again";
  static final String BASELINE = "baseline";
  static final String OURS = "hotprims";
  static final String SLACK = "TimerSlack=1";
  static final String MARGIN = "fixed margin";
  static final String SPIN = "pure spin";

  static final int ROUNDS = Integer.parseInt(System.getenv().getOrDefault("ROUNDS", "3"));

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

  /** Of the stock JDK and the preloaded library, to begin with. */
  Comparison(Jdk jdk, Consumer<List<Result>> out) {
    this.jdk = jdk;
    this.out = out;
    rivals.put(STOCK, () -> new Launch(jdk, Way.STOCK));
    rivals.put(OURS, () -> new Launch(jdk, Way.PRELOAD));
    String baseline = System.getenv("BASELINE");
    if (baseline != null) {
      rivals.put(BASELINE, () -> new Launch(jdk, Way.STOCK).preloading(Paths.get(baseline)));
    }
  }

  /** How far that is from the first stock run is the noise. */
  Comparison withStockAgain() {
    rivals.put(AGAIN, stockWith());
    return this;
  }

  Comparison withOtherWaysIn() {
    for (Way way : new Way[] {Way.AGENT, Way.LAUNCHER}) {
      rivals.put(way.toString(), () -> new Launch(jdk, way));
    }
    return this;
  }

  /** The stock JDK, and rivals that are named by the caller. */
  Comparison withoutPreload() {
    rivals.remove(OURS);
    return this;
  }

  Comparison with(String rival, Supplier<Launch> launch) {
    rivals.put(rival, launch);
    return this;
  }

  Comparison withOptions(String options) {
    rivals.put(options, () -> new Launch(jdk, Way.PRELOAD).options(options));
    return this;
  }

  Comparison withOptionsInstead(String options) {
    rivals.put(OURS, () -> new Launch(jdk, Way.PRELOAD).options(options));
    return this;
  }

  /** The best that a stock JDK can do. One that lacks the flag inherits that slack from a shell. */
  Comparison withTimerSlackFlag() throws Exception {
    Supplier<Launch> flagged = stockWith("-XX:+UnlockExperimentalVMOptions", "-XX:TimerSlack=1");
    String inShell = "echo 1 >/proc/self/timerslack_ns && exec \"$@\"";
    boolean hasFlag = flagged.get().arguments("-version").run().status == 0;
    rivals.put(SLACK, hasFlag ? flagged : () -> stockWith().get().under("sh", "-c", inShell, "sh"));
    return this;
  }

  /** This and the next are what programs do for themselves. */
  Comparison withFixedMargin() {
    rivals.put(MARGIN, stockWith("-Dinstead=fixed-margin"));
    return this;
  }

  Comparison withPureSpin() {
    rivals.put(SPIN, stockWith("-Dinstead=spin"));
    return this;
  }

  Comparison timesRounds(int factor) {
    rounds *= factor;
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

  private static List<Figures> figuresOf(Launch launch, String workload) throws Exception {
    String[] lines =
        launch.main(Workload.class, workload.split(" ")).run().outOrThrow().split("\n");
    return Arrays.asList(new Gson().fromJson(lines[lines.length - 1], Figures[].class));
  }

  void run(String title, Measure measure) throws Exception {
    Map<List<String>, List<Figures>> runs = new LinkedHashMap<>(); // by part and rival
    Random random = new Random(title.hashCode());
    for (int done = 0; done < rounds; done++) {
      List<String> order = new ArrayList<>(rivals.keySet());
      if (done > 0) {
        Collections.shuffle(order, random); // so that no drift or rhythm of the machine favours one
      }
      for (String rival : order) {
        for (Figures part : take(measure, setUp.apply(rivals.get(rival).get()))) {
          runs.computeIfAbsent(Arrays.asList(part.part, rival), key -> new ArrayList<>()).add(part);
        }
      }
    }
    List<Result> results = new ArrayList<>();
    runs.forEach((key, all) -> results.add(new Result(jdk.release, title, key.get(1), all)));
    out.accept(results);
  }

  private List<Figures> take(Measure measure, Launch launch) throws Exception {
    if (quota == 0) {
      return measure.take(launch);
    }
    try (CpuQuota group = new CpuQuota(quota)) {
      return measure.take(group.confine(launch));
    }
  }

  private Supplier<Launch> stockWith(String... arguments) {
    return () -> new Launch(jdk, Way.STOCK).arguments(arguments);
  }
}
