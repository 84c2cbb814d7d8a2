package hotprims.bench;

import static java.util.Collections.singletonList;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import hotprims.common.Build;
import hotprims.common.Child;
import hotprims.workloads.Figures;
import java.util.ArrayList;
import java.util.List;

/** The section that Google Benchmark measures: the engine alone, and in an embedded VM. */
final class NativeBench {
  private NativeBench() {}

  static void run(Turn turn) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
            Build.OUTPUT.resolve("bench/hotprims-bench").toString(),
            "--benchmark_filter=/us:",
            "--benchmark_repetitions=3",
            "--benchmark_enable_random_interleaving=true",
            "--benchmark_format=json");
    builder.environment().put("JAVA_HOME", turn.jdk.home.toString());
    JsonObject report = JsonParser.parseString(Child.run(builder).outOrThrow()).getAsJsonObject();

    List<JsonObject> medians = new ArrayList<>();
    for (JsonElement element : report.getAsJsonArray("benchmarks")) {
      if (element.getAsJsonObject().get("name").getAsString().endsWith("_median")) {
        medians.add(element.getAsJsonObject());
      }
    }
    medians.sort((a, b) -> Integer.compare(place(a), place(b)));
    for (JsonObject median : medians) {
      Figures figures = new Figures();
      for (String name : new String[] {"p0", "p50", "p90", "p99", "cpu"}) {
        figures.and(name, median.get(name + "_us").getAsDouble());
      }
      String[] name = median.get("name").getAsString().split("/"); // where/rival/us:N/...
      String title = name[0] + " " + name[2].substring("us:".length()) + "us";
      turn.add(singletonList(new Result(turn.jdk.release, title, name[1], singletonList(figures))));
    }
  }

  /** In the order of the source, which the interleaving has shuffled. */
  private static int place(JsonObject run) {
    return run.get("family_index").getAsInt() * 100
        + run.get("per_family_instance_index").getAsInt();
  }
}
