package hotprims.conformance;

import hotprims.common.Way;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.notification.Failure;

/** Runs the cases in this JVM. Arguments: the XML report to write, then the classes to run. */
public final class Runner {
  static final String COUNTS = "counts: ";

  private static final Class<?>[] ALL = {
    BindingTest.class,
    ServedTest.class,
    SleepTest.class,
    InterruptTest.class,
    ParkTest.class,
    ObjectWaitTest.class,
    HandOffTest.class,
    SelectorTest.class,
    ThreadRowsTest.class,
    StopAndSuspendTest.class,
    VirtualThreadTest.class,
    TimerSlackTest.class,
    FieldCaseTest.class,
    MonitoringTest.class,
    FlightRecorderTest.class,
    DebuggerTest.class,
    StressTest.class,
    ProgramTest.class,
    OptionsTest.class,
    StatusTest.class,
    BudgetTest.class,
    CoexistenceTest.class,
    ArchiveTest.class,
  };

  /** These start both launchers themselves, so one column is enough. */
  private static final Class<?>[] OF_THE_LAUNCHER = {CommandLineTest.class, LauncherTest.class};

  /** These are slow, and under the launcher would only repeat the preload's column. */
  private static final Class<?>[] AS_PRELOADED = {
    BudgetTest.class, FlightRecorderTest.class, HandOffTest.class
  };

  /** Of the rest, most are about how a JVM starts. */
  private static final Class<?>[] AFTER_A_LATE_START = {
    ServedTest.class,
    SleepTest.class,
    InterruptTest.class,
    ParkTest.class,
    ObjectWaitTest.class,
    ThreadRowsTest.class,
    VirtualThreadTest.class,
    MonitoringTest.class,
  };

  /** These start their JVMs without hotprims, so one column is enough. */
  private static final Class<?>[] OF_LATE_WAYS_IN = {JarTest.class, AttachTest.class};

  private Runner() {}

  public static void main(String[] args) throws Exception {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : Arrays.copyOfRange(args, 1, args.length)) {
      classes.add(Class.forName(Runner.class.getPackage().getName() + "." + name));
    }
    if (classes.isEmpty()) {
      classes.addAll(Arrays.asList(Suite.WAY == Way.JAR ? AFTER_A_LATE_START : ALL));
      classes.addAll(Arrays.asList(OF_LATE_WAYS_IN));
      classes.addAll(Arrays.asList(OF_THE_LAUNCHER));
    }
    classes.removeAll(Arrays.asList(Suite.WAY == Way.LAUNCHER ? AS_PRELOADED : OF_THE_LAUNCHER));
    if (Suite.WAY == Way.JAR) {
      List<Class<?>> known = new ArrayList<>(Arrays.asList(AFTER_A_LATE_START));
      known.addAll(Arrays.asList(OF_LATE_WAYS_IN));
      classes.retainAll(known);
    } else {
      classes.removeAll(Arrays.asList(OF_LATE_WAYS_IN));
    }
    XmlReport report = new XmlReport();
    JUnitCore junit = new JUnitCore();
    junit.addListener(report);
    Result result = junit.run(classes.toArray(new Class<?>[0]));

    try (OutputStream out = Files.newOutputStream(Paths.get(args[0]))) {
      report.write("JDK " + Suite.JDK.release + ", " + Suite.WAY, result, out);
    }
    for (Failure failure : result.getFailures()) {
      System.out.println("FAILED " + failure.getTestHeader() + "\n" + failure.getTrimmedTrace());
    }
    int failed = result.getFailureCount();
    int skipped = result.getAssumptionFailureCount();
    System.out.println(
        COUNTS + (result.getRunCount() - failed - skipped) + " " + failed + " " + skipped);
    System.exit(0);
  }
}
