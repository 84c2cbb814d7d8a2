package hotprims.conformance.programs;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * Shows all that a launcher decides. A first argument can name something to do instead. It is one
 * class file, so that it can be copied anywhere.
 */
public class Show extends Thread {
  private final Thread awaited;

  private Show(Thread awaited) {
    this.awaited = awaited;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    for (String argument : args) {
      System.out.println("argument " + Arrays.toString(argument.codePoints().toArray()));
    }
    switch (args.length == 0 ? "" : args[0]) {
      case "quiet":
        break;
      case "exit":
        System.exit(Integer.parseInt(args[1]));
        break;
      case "throw":
        Runtime.getRuntime().addShutdownHook(new Show(null));
        throw new IllegalStateException("from main");
      case "linger":
        new Show(Thread.currentThread()).start();
        throw new IllegalStateException("from main");
      case "load":
        System.load(args[1]);
        break;
      case "sh":
        System.exit(shell(args[1]));
        break;
      case "signal":
        Runtime.getRuntime().addShutdownHook(new Show(null));
        shell("kill -" + args[1] + " $PPID");
        Thread.sleep(60_000);
        break;
      default:
        showSettings();
    }
  }

  public static void premain(String argument) {
    System.out.println("premain " + argument);
  }

  public static void agentmain(String argument) {
    System.out.println("agentmain");
  }

  @Override
  public void run() {
    try {
      if (awaited != null) {
        awaited.join();
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    System.out.println(awaited == null ? "shutdown hook" : "main has ended");
  }

  private static int shell(String command) throws IOException, InterruptedException {
    return new ProcessBuilder("sh", "-c", command).inheritIO().start().waitFor();
  }

  private static void showSettings() throws IOException {
    Map<Object, Object> all = new TreeMap<>(System.getenv());
    all.putAll(System.getProperties());
    for (Map.Entry<Object, Object> entry : all.entrySet()) {
      System.out.println(entry);
    }
    for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
      if (line.matches("(Name|Umask|SigIgn|SigCgt):.*")) {
        System.out.println(line);
      }
    }
    System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
    System.out.println(Thread.currentThread().getName());
    System.out.println("assertions " + Show.class.desiredAssertionStatus());
  }
}
