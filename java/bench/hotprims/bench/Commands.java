package hotprims.bench;

import static hotprims.bench.Comparison.OURS;
import static hotprims.bench.Comparison.STOCK;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import hotprims.common.Build;
import hotprims.common.Child;
import hotprims.workloads.Figures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** The sections that time whole commands: the launcher and the tools. */
final class Commands {
  private static final String TOOL = Build.TOOL.toString();
  private static final Path WORK = Build.OUTPUT.resolve("bench/inputs");
  private static final Path GUAVA = Paths.get("/usr/share/java/guava.jar");

  private Commands() {}

  static void startUp(Turn turn) throws Exception {
    Path folder = WORK.resolve("lib");
    Files.createDirectories(folder);
    Path empty = Build.JAR.resolveSibling("hotprims-empty.jar");
    for (int i = 0; i < 500; i++) {
      Path jar = folder.resolve(i + ".jar");
      Files.deleteIfExists(jar);
      Files.createSymbolicLink(jar, empty);
    }
    Comparison all = turn.compare().withOtherWaysIn().timesRounds(25);
    all.run(
        "Start-up, ms",
        launch -> singletonList(time(launch.arguments("-jar", empty.toString()).builder())));

    String[] many = IntStream.range(0, 5000).mapToObj(i -> "argument" + i).toArray(String[]::new);
    Comparison large = turn.compare().withOtherWaysIn().timesRounds(20);
    large.setUpBy(launch -> launch.arguments("-cp", folder + "/*", "hotprims.empty.Nothing"));
    large.run(
        "Start-up with 500 jars and 5,000 arguments, ms",
        launch -> singletonList(time(launch.arguments(many).builder())));
  }

  static void tools(Turn turn) throws Exception {
    javap(turn, "javap java.lang.Object", 9, "java.lang.Object");
    javap(turn, "javap -v -p java.lang.String", 9, "-v", "-p", "java.lang.String");
    javap(turn, "javap -c, all of Guava", 3, with(guavaClasses(), "-c", "-cp", GUAVA.toString()));
    if (turn.jdk.release > 8) {
      javap(turn, "javap -v -p, all of java.base", 1, with(baseClasses(turn), "-v", "-p"));
    }
    audit(turn, "audit, the whole JDK", turn.jdk.home);
    audit(turn, "audit guava.jar, " + (Files.size(GUAVA) >> 20) + " MB", GUAVA);
  }

  private static void javap(Turn turn, String title, int rounds, String... arguments)
      throws Exception {
    List<Figures> theirs = new ArrayList<>();
    List<Figures> ours = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      theirs.add(time(command(turn, singletonList(turn.jdk.tool("javap").toString()), arguments)));
      ours.add(time(command(turn, Arrays.asList(TOOL, "javap"), arguments)));
    }
    int jdk = turn.jdk.release;
    turn.add(
        Arrays.asList(new Result(jdk, title, STOCK, theirs), new Result(jdk, title, OURS, ours)));
  }

  /** There is no other tool to put beside it. Findings are no failure here. */
  private static void audit(Turn turn, String title, Path input) throws Exception {
    List<Figures> runs = new ArrayList<>();
    for (int round = 0; round < 5; round++) {
      runs.add(time(command(turn, Arrays.asList(TOOL, "audit"), input.toString()), 1, 3));
    }
    turn.add(singletonList(new Result(turn.jdk.release, title, OURS, runs)));
  }

  private static List<String> guavaClasses() throws IOException {
    try (ZipFile zip = new ZipFile(GUAVA.toFile())) {
      return zip.stream().map(entry -> entry.getName()).collect(toList());
    }
  }

  private static List<String> baseClasses(Turn turn) throws Exception {
    String image = turn.jdk.home.resolve("lib/modules").toString();
    String jimage = turn.jdk.tool("jimage").toString();
    ProcessBuilder list =
        new ProcessBuilder(jimage, "list", "--include=regex:/java.base/.*", image);
    return Arrays.asList(Child.run(list).outOrThrow().split("\\s+"));
  }

  /** The options, and then the names of the classes among the files. */
  private static String[] with(List<String> files, String... options) {
    Stream<String> names =
        files.stream()
            .filter(name -> name.matches("[^-]+\\.class"))
            .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'));
    return Stream.concat(Arrays.stream(options), names).toArray(String[]::new);
  }

  private static ProcessBuilder command(Turn turn, List<String> program, String... arguments) {
    List<String> words = new ArrayList<>(program);
    Collections.addAll(words, arguments);
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().put("JAVA_HOME", turn.jdk.home.toString());
    return builder;
  }

  static Figures time(ProcessBuilder builder, Integer... otherGoodStatuses)
      throws IOException, InterruptedException {
    builder.inheritIO().redirectOutput(new File("/dev/null"));
    long start = System.nanoTime();
    int status = builder.start().waitFor();
    double millis = (System.nanoTime() - start) / 1e6;
    if (status != 0 && !Arrays.asList(otherGoodStatuses).contains(status)) {
      throw new IOException(builder.command().get(0) + " ended with status " + status);
    }
    return new Figures().and("ms", millis);
  }
}
