package hotprims.workloads;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Runs one workload, named by its arguments, and prints its figures as a last line of JSON. */
public final class Workload {
  private static final long LATER_SCENES_SETTLE = 500_000_000;

  private Workload() {}

  public static void main(String[] args) throws Exception {
    if (System.getProperty("join") != null) {
      Joining.join(System.getProperty("join"));
    }
    List<Figures> parts = runInParts(args);
    System.out.println(new Gson().toJson(parts));
    System.exit(0);
  }

  /** A time like 50us, 1.4ms or 1ns. */
  static long nanos(String time) {
    double unit = time.endsWith("ms") ? 1e6 : time.endsWith("us") ? 1e3 : 1;
    return Math.round(unit * Double.parseDouble(time.substring(0, time.length() - 2)));
  }

  private static List<Figures> runInParts(String[] args) throws Exception {
    switch (args[0]) {
      case "first":
        return Lateness.ofFirstWaits(args[1], nanos(args[2]));
      case "service":
        List<Figures> scenes = new ArrayList<>();
        for (String scene : Arrays.asList(args).subList(2, args.length)) {
          long settle = scenes.isEmpty() ? nanos(args[1]) : LATER_SCENES_SETTLE;
          scenes.add(Service.play(scene, settle, 0).asPart(scene));
        }
        return scenes;
      case "never-waiting":
        return NeverWaiting.measure();
      case "sweep":
        Crowd crowd = new Crowd(args[1], Integer.parseInt(args[2]), args[3].equals("busy"));
        return crowd.measure(Arrays.asList(args).subList(4, args.length));
      default:
        return Collections.singletonList(run(args));
    }
  }

  private static Figures run(String[] args) throws Exception {
    switch (args[0]) {
      case "lateness":
        return Lateness.of(args[1], nanos(args[2]));
      case "lateness-interpreted":
        return Lateness.interpreted(args[1], nanos(args[2]));
      case "lateness-pinned":
        return Lateness.ofVirtualThread(true, nanos(args[1]));
      case "lateness-virtual":
        return Lateness.ofVirtualThread(false, nanos(args[1]));
      case "guava":
        return RateLimiting.gaps(Integer.parseInt(args[1]));
      case "scene":
        return Service.play(args[2], nanos(args[1]), 0);
      case "service-from-start":
        return Service.play(args[2], 0, nanos(args[1]));
      case "crowd":
        return Bystanders.workersBesideSleepers(Integer.parseInt(args[1]), nanos(args[2]));
      case "load":
        return Loads.run(args[1]);
      case "mean-of-load":
        return new Figures().and("us", Loads.run(args[1]).values.get("us"));
      case "serve":
        return Servers.serve(args[1]);
      case "epoll-timer":
        return NettyLoops.EPOLL.timerLateness(nanos(args[1]), Integer.parseInt(args[2]));
      case "attach":
        return Joining.attachAmong(Integer.parseInt(args[1]));
      case "status":
        return Joining.besideStatus(args[1]);
      case "interrupt":
        return HandOff.byInterrupt();
      case "virtual-switch":
        return HandOff.betweenVirtualThreads();
      case "yield":
        return HandOff.yieldAlone();
      case "yield-ring":
        return HandOff.byYield(Integer.parseInt(args[1]));
      case "disruptor":
        return Disrupting.delivery(args[1], nanos(args[2]));
      default:
        throw new IllegalArgumentException("there is no workload named " + args[0]);
    }
  }
}
