package hotprims.bench;

import hotprims.common.Jdk;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The program behind scripts/bench and scripts/compare. Each argument is a section or a JDK's home.
 * With the property `docs`, it keeps the results and writes the manual's tables and plots there.
 */
public final class Bench {
  private static final Map<String, Section> SECTIONS = new LinkedHashMap<>();
  private static final List<String> ON_LAST_JDK =
      Arrays.asList("precision native loads servers yield disruptor sweep tools".split(" "));

  private interface Section {
    void run(Turn turn) throws Exception;
  }

  static {
    SECTIONS.put("precision", Sections::precision);
    SECTIONS.put("native", NativeBench::run);
    SECTIONS.put("sleep", Sections::sleep);
    SECTIONS.put("waits", Sections::waits);
    SECTIONS.put("first", Sections::first);
    SECTIONS.put("jfr", Sections::flightRecorder);
    SECTIONS.put("virtual", Sections::virtualThreads);
    SECTIONS.put("guava", Sections::guava);
    SECTIONS.put("start-up", Commands::startUp);
    SECTIONS.put("no-waits", Sections::neverWaiting);
    SECTIONS.put("pacer", Services::pacers);
    SECTIONS.put("idle", Services::idleLoops);
    SECTIONS.put("pressure", Services::pressure);
    SECTIONS.put("neighbours", Services::neighbours);
    SECTIONS.put("crowd", Services::crowds);
    SECTIONS.put("hand-off", HandOffs::roundTrips);
    SECTIONS.put("loads", HandOffs::loads);
    SECTIONS.put("select", EventLoops::timeouts);
    SECTIONS.put("netty", EventLoops::roundTrips);
    SECTIONS.put("servers", EventLoops::servers);
    SECTIONS.put("late", LateWays::waysIn);
    SECTIONS.put("status", LateWays::status);
    SECTIONS.put("yield", Sections::yields);
    SECTIONS.put("disruptor", Sections::disruptor);
    SECTIONS.put("sweep", Sweep::run);
    SECTIONS.put("tools", Commands::tools);
    SECTIONS.put("none", turn -> {});
  }

  private Bench() {}

  public static void main(String[] args) throws Exception {
    List<String> sections = new ArrayList<>(Arrays.asList(args));
    List<String> homes = new ArrayList<>(sections);
    sections.retainAll(SECTIONS.keySet());
    homes.removeAll(sections);
    for (String home : homes) {
      if (!Files.isDirectory(Paths.get(home))) {
        System.err.println("'" + home + "' is neither a JDK nor one of " + SECTIONS.keySet());
        System.exit(2);
      }
    }
    List<Jdk> jdks = Jdk.all(homes);
    String docs = System.getProperty("docs");
    Publisher publisher = docs == null ? null : new Publisher(Paths.get(docs));

    System.out.println("Times are in microseconds unless named. (Nx) is stock's figure over this.");
    for (String section : sections.isEmpty() ? SECTIONS.keySet() : sections) {
      System.out.println("\n" + section);
      List<Result> results = new ArrayList<>();
      for (Jdk jdk :
          jdks.subList(ON_LAST_JDK.contains(section) ? jdks.size() - 1 : 0, jdks.size())) {
        SECTIONS.get(section).run(new Turn(jdk, results));
      }
      if (publisher != null) {
        publisher.keep(section, results);
      }
    }
    if (publisher != null) {
      publisher.publish();
    }
  }
}
