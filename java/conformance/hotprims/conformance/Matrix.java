package hotprims.conformance;

import hotprims.common.Build;
import hotprims.common.Child;
import hotprims.common.Jdk;
import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.common.Way;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The program behind scripts/conformance. Each argument is a JDK's home, or a class of cases. */
public final class Matrix {
  private static final Path REPORTS = Build.OUTPUT.resolve("conformance");
  private static final Pattern COUNTS = Pattern.compile(Runner.COUNTS + "(\\d+) (\\d+) (\\d+)");

  private Matrix() {}

  public static void main(String[] args) throws Exception {
    List<String> homes = new ArrayList<>(Arrays.asList(args));
    List<String> classes = new ArrayList<>(homes);
    homes.removeIf(name -> name.matches("[A-Z]\\w+Test"));
    classes.removeAll(homes);
    List<Jdk> jdks;
    try {
      jdks = Jdk.all(homes);
    } catch (IOException e) {
      System.err.println(e.getMessage());
      System.exit(2);
      return;
    }
    Files.createDirectories(REPORTS);

    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    List<Future<int[]>> cells = new ArrayList<>();
    for (Jdk jdk : jdks) {
      boolean twin = jdks.stream().filter(other -> other.release == jdk.release).count() > 1;
      String name = "jdk" + jdk.release + (twin ? "." + jdks.indexOf(jdk) : "");
      for (Way way : Way.values()) {
        cells.add(pool.submit(() -> run(jdk, way, name + "-" + way, classes)));
      }
    }
    pool.shutdown();
    System.exit(print(jdks, cells) ? 0 : 1);
  }

  /**
   * The ways in share one path, so each also covers other options. On a busy machine the default
   * budget would send many of the suite's waits back to the VM, and leave our own code untested.
   */
  private static String optionsFor(Way way) {
    if (way == Way.AGENT) {
      return "budget=unlimited";
    }
    return way == Way.LAUNCHER ? "yield=fast" : null;
  }

  /** Gives the counts of passed, failed and skipped cases. */
  private static int[] run(Jdk jdk, Way way, String name, List<String> classes) throws Exception {
    Path report = REPORTS.resolve(name + ".xml");
    Files.deleteIfExists(report);
    Launch launch =
        new Launch(jdk, way)
            .options(optionsFor(way))
            .arguments("-Dhotprims.way=" + way)
            .main(Runner.class, report.toString())
            .arguments(classes.toArray(new String[0]));
    Outcome outcome;
    try (Child child = launch.start()) {
      outcome = child.finish(900);
    }
    Matcher counts = COUNTS.matcher(outcome.out);
    boolean finished = outcome.status == 0 && counts.find();
    if (!finished || !counts.group(2).equals("0")) {
      System.out.println("=== " + name + ": " + outcome);
    }
    int[] numbers = {0, 1, 0};
    for (int i = 0; finished && i < numbers.length; i++) {
      numbers[i] = Integer.parseInt(counts.group(i + 1));
    }
    return numbers;
  }

  private static boolean print(List<Jdk> jdks, List<Future<int[]>> cells) throws Exception {
    StringBuilder table = new StringBuilder("passed/failed/skipped\nJDK  ");
    for (Way way : Way.values()) {
      table.append(String.format("%-12s", way));
    }
    int[] total = new int[3];
    int next = 0;
    for (Jdk jdk : jdks) {
      table.append(String.format("%n%-5d", jdk.release));
      for (int way = 0; way < Way.values().length; way++) {
        int[] counts = cells.get(next++).get();
        table.append(String.format("%-12s", counts[0] + "/" + counts[1] + "/" + counts[2]));
        Arrays.setAll(total, i -> total[i] + counts[i]);
      }
      table.append(jdk.home);
    }
    System.out.println(table + "\nJUnit XML is in " + REPORTS);
    System.out.println(total[0] + " passed, " + total[1] + " failed, " + total[2] + " skipped");
    return total[1] == 0;
  }
}
