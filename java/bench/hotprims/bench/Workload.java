package hotprims.bench;

import hotprims.common.Wait;
import java.nio.file.Paths;
import java.util.Map;

/** Runs one workload, named by its arguments, and prints each figure as a name=value line. */
public final class Workload {
  private Workload() {}

  public static void main(String[] args) throws Exception {
    for (Map.Entry<String, Double> figure : run(args).entrySet()) {
      System.out.println(figure.getKey() + "=" + figure.getValue());
    }
    System.exit(0);
  }

  private static Figures run(String[] args) throws Exception {
    switch (args[0]) {
      case "lateness":
        return Lateness.of(Wait.named(args[1]), Long.parseLong(args[2]));
      case "lateness-first":
        return Lateness.interpreted(Wait.named(args[1]), Long.parseLong(args[2]));
      case "lateness-busy":
        return Lateness.besideBusyCores(Wait.named(args[1]), Long.parseLong(args[2]));
      case "lateness-pinned":
        return Lateness.ofVirtualThread(true, Long.parseLong(args[1]));
      case "lateness-virtual":
        return Lateness.ofVirtualThread(false, Long.parseLong(args[1]));
      case "scheduled":
        return Lateness.ofScheduledTask(Long.parseLong(args[1]));
      case "guava":
        return RateLimiting.gaps(Integer.parseInt(args[1]));
      case "idle":
        return Bystanders.idleLoop(Wait.named(args[1]), Long.parseLong(args[2]));
      case "crowd":
        return Bystanders.workersBesideSleepers(Integer.parseInt(args[1]), Long.parseLong(args[2]));
      case "quota":
        return Bystanders.underQuota(Integer.parseInt(args[1]), Paths.get(args[2]));
      case "unpark":
        return HandOff.byUnpark(Long.parseLong(args[1]));
      case "interrupt":
        return HandOff.byInterrupt(Wait.named(args[1]));
      case "virtual-switch":
        return HandOff.betweenVirtualThreads();
      case "yield":
        return HandOff.yieldAlone();
      case "yield-ring":
        return HandOff.byYield(Integer.parseInt(args[1]));
      case "disruptor":
        return Disrupting.delivery(args[1], Long.parseLong(args[2]));
      default:
        throw new IllegalArgumentException("there is no workload named " + args[0]);
    }
  }
}
