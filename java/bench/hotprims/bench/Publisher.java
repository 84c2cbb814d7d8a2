package hotprims.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import hotprims.common.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Keeps each section's results as JSON, and makes the tables and plots of the manual from that. */
final class Publisher {
  private static final Path RESULTS = Build.OUTPUT.resolve("bench/results");
  private static final Gson GSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

  private final Path docs;
  private String page;

  Publisher(Path docs) {
    this.docs = docs;
  }

  void keep(String section, List<Result> results) throws IOException {
    Files.createDirectories(RESULTS);
    Files.write(RESULTS.resolve(section + ".json"), GSON.toJson(results).getBytes(UTF_8));
  }

  /** A table stays as it is unless all its sections have results. */
  void publish() throws IOException, InterruptedException {
    Path file = docs.resolve("benchmarks.md");
    page = new String(Files.readAllBytes(file), UTF_8);
    fill("precision", Tables::precision, "precision");
    fill("native", Tables::nativeWaits, "native");
    fill("pacers", Tables::pacers, "pacer");
    fill("waits", Tables::byJdk, "sleep", "waits", "first", "jfr", "virtual", "guava");
    fill("pressure", Tables::pressure, "pressure");
    fill("idle", Tables::idleLoops, "idle");
    fill("neighbours", Tables::neighbours, "neighbours", "crowd");
    fill("costs", Tables::byJdk, "start-up", "no-waits");
    fill("hand-off", HandOffs::roundTripTable, "hand-off");
    fill("loads", HandOffs::loadTable, "loads");
    fill("select", Tables::byJdk, "select");
    fill("netty", HandOffs::roundTripTable, "netty");
    fill("servers", EventLoops::serverTable, "servers");
    fill("late", Tables::byJdk, "late");
    fill("status", LateWays::statusTable, "status");
    fill("yield", Tables::byJdk, "yield", "disruptor");
    fill("sweep", Sweep::summary, "sweep");
    fill("tools", Tables::tools, "tools");
    Files.write(file, page.getBytes(UTF_8));

    List<Result> precision = load("precision");
    if (!precision.isEmpty()) {
      new Plots(precision).latenessByPercentile(docs.resolve("lateness-by-percentile.svg"));
      new Plots(precision).latenessAgainstCpu(docs.resolve("lateness-against-cpu.svg"));
    }
    List<Result> gains = load("precision", "hand-off", "netty");
    if (!gains.isEmpty()) {
      new Plots(gains).gains(docs.resolve("gains.svg"));
    }
    System.out.println("\nWrote " + file + " from the JSON in " + RESULTS);
  }

  private void fill(String name, Function<List<Result>, String> table, String... sections)
      throws IOException {
    String opening = "<!-- " + name + " -->\n";
    int start = page.indexOf(opening);
    int end = page.indexOf("<!-- end -->", start);
    if (start < 0 || end < 0) {
      throw new IOException("benchmarks.md has no place marked " + opening.trim());
    }
    List<Result> results = load(sections);
    if (!results.isEmpty()) {
      page = page.substring(0, start) + opening + table.apply(results) + "\n" + page.substring(end);
    }
  }

  private static List<Result> load(String... sections) throws IOException {
    List<Result> results = new ArrayList<>();
    for (String section : sections) {
      Path file = RESULTS.resolve(section + ".json");
      if (!Files.exists(file)) {
        return new ArrayList<>();
      }
      String json = new String(Files.readAllBytes(file), UTF_8);
      results.addAll(Arrays.asList(GSON.fromJson(json, Result[].class)));
    }
    results.removeIf(result -> result.rival.equals(Comparison.BASELINE));
    return results;
  }
}
