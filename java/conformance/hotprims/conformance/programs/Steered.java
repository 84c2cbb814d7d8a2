package hotprims.conformance.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import hotprims.common.Build;
import hotprims.common.Late;
import hotprims.common.Threads;
import hotprims.common.Tool;
import hotprims.common.Wait;
import hotprims.conformance.Probe;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** Obeys each line of its input, and answers it in one line. It ends when its input does. */
public final class Steered {
  private static final List<Thread> WAITERS = new ArrayList<>();

  private Steered() {}

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, "UTF-8");
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      Object answer;
      try {
        answer = obey(line);
      } catch (IllegalArgumentException e) {
        answer = e;
      }
      out.println(String.valueOf(answer).replace('\n', '|'));
    }
  }

  private static Object obey(String line) throws Exception {
    String[] words = (line + " ").split(" ", 2);
    String rest = words[1].trim();
    switch (words[0]) {
      case "pid":
        return Tool.ownPid();
      case "install":
      case "configure":
        return Late.call(Late.type("hotprims.Hotprims"), words[0], rest);
      case "isActive":
      case "status":
        return Late.call(Late.type("hotprims.Hotprims"), words[0]);
      case "install-in-new-loader":
        URL[] jar = {(rest.isEmpty() ? Build.AGENT_JAR.toUri() : URI.create(rest)).toURL()};
        return Late.call(new URLClassLoader(jar, null).loadClass("hotprims.Hotprims"), "install");
      case "virtually":
        FutureTask<Object> task = new FutureTask<>(() -> obey(rest));
        Threads.virtual().newThread(task).start();
        return task.get();
      case "pretend":
        return System.setProperty(rest.split("=")[0], rest.split("=")[1]);
      case "whose":
        List<String> answers = new ArrayList<>();
        for (String kind : rest.split(" ")) {
          answers.add(WhoseWait.of(kind, kind));
        }
        return String.join(", ", answers);
      case "fraction":
        return sleepsForFractions() ? "exact" : "rounded";
      case "sleep-as":
        Threads.start(body -> new Thread(body, rest), () -> Thread.sleep(1)).join();
        return "slept";
      case "begin-waits":
        return beginWaits(Integer.parseInt(rest));
      case "end-waits":
        return endWaits();
      case "monitor":
        ManagementFactory.getThreadMXBean().setThreadContentionMonitoringEnabled(true);
        return "monitoring";
      case "waited":
        return millisWaitedInShortSleeps();
      case "bean":
        return bean();
      case "libraries":
        return mappedLibraries();
      case "descriptors":
        return new File("/proc/self/fd").list().length;
      case "jvmti":
        return Probe.jvmtiRequests();
      case "redefinitions":
        return Probe.timesRedefined(Thread.class);
      case "recorded":
        Recorded.main(new String[] {"flag"});
        return "waited";
      default:
        throw new IllegalStateException(line);
    }
  }

  /** A sleep that is rounded to milliseconds never takes less than one. */
  private static boolean sleepsForFractions() throws InterruptedException {
    for (int i = 0; i < 300; i++) {
      if (Smoke.notEarly(Wait.SLEEP_NANOS, 200_000) < 1_000_000) {
        return true;
      }
    }
    return false;
  }

  /** Every other thread is inside one long wait, and the rest go from one short wait to the next. */
  private static int beginWaits(int threads) {
    Wait[] waits = {Wait.SLEEP, Wait.POLL, Wait.OBJECT_WAIT};
    for (int i = 0; i < threads; i++) {
      Wait wait = waits[i % waits.length];
      long nanos = i % 2 == 0 ? 3_600_000_000_000L : 20_000_000;
      WAITERS.add(Threads.daemon(() -> untilInterrupted(wait, nanos)));
    }
    return threads;
  }

  private static void untilInterrupted(Wait wait, long nanos) {
    try {
      while (true) {
        wait.pause(nanos);
      }
    } catch (InterruptedException expected) {
      return;
    }
  }

  private static int endWaits() throws InterruptedException {
    WAITERS.forEach(Thread::interrupt);
    for (Thread waiter : WAITERS) {
      waiter.join();
    }
    return WAITERS.size();
  }

  private static long millisWaitedInShortSleeps() throws InterruptedException {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long id = Thread.currentThread().getId();
    long before = threads.getThreadInfo(id).getWaitedTime();
    for (int i = 0; i < 100; i++) {
      Thread.sleep(0, 400_000);
    }
    return threads.getThreadInfo(id).getWaitedTime() - before;
  }

  private static long mappedLibraries() throws Exception {
    return Files.readAllLines(Paths.get("/proc/self/maps")).stream()
        .filter(line -> line.contains(" r-xp ") && line.contains("/libhotprims"))
        .count();
  }

  /** Every attribute, through open types alone, as a JMX console reads them. */
  private static Object bean() throws Exception {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName("hotprims:type=Hotprims");
    if (!server.isRegistered(name)) {
      return "none";
    }
    Map<String, Object> all = new TreeMap<>();
    for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
      flatten(attribute.getName(), server.getAttribute(name, attribute.getName()), all);
    }
    return all;
  }

  private static void flatten(String path, Object value, Map<String, Object> all) {
    if (value instanceof TabularData) {
      for (Object row : ((TabularData) value).values()) {
        CompositeData entry = (CompositeData) row;
        flatten(path + "/" + entry.get("key"), entry.get("value"), all);
      }
    } else if (value instanceof CompositeData) {
      for (String key : ((CompositeData) value).getCompositeType().keySet()) {
        flatten(path + "/" + key, ((CompositeData) value).get(key), all);
      }
    } else {
      all.put(path, value instanceof String[] ? String.join(" ", (String[]) value) : value);
    }
  }
}
