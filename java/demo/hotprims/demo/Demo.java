package hotprims.demo;

import hotprims.common.Jdk;
import hotprims.common.Launch;
import hotprims.common.Samples;
import hotprims.common.Way;
import hotprims.pacer.Asker;
import hotprims.pacer.Pacer;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Runs {@link Pacer} and {@link Asker} without and with hotprims, and shows the two side by side. */
public final class Demo {
  private static final int[] BUCKET_ENDS = {1, 2, 5, 10, 20, 50, 100, 200};
  private static final int BAR_WIDTH = 24;
  private static final String FIGURE = "%-18s %6.1f us %23s %6.1f us";

  private final Samples lateness;
  private final double cpuPerSleep;

  private Demo(Way way) throws IOException, InterruptedException {
    String out = new Launch(Jdk.current(), way).main(Pacer.class, "3000").run().outOrThrow();
    long[] numbers = numbersAfter("paced ", out);
    cpuPerSleep = numbers[0] / 1e3 / (numbers.length - 1);
    lateness = Samples.ofNanosAsMicros(Arrays.copyOfRange(numbers, 1, numbers.length));
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    print("Three seconds of Thread.sleep(1) on JDK %d", Jdk.current().release);
    Demo stock = new Demo(Way.STOCK);
    Demo ours = new Demo(Way.PRELOAD);

    print("%n%-18s %-33s %s", "", "stock JDK", "with hotprims");
    figure("least lateness", stock, ours, run -> run.lateness.percentile(0));
    figure("median lateness", stock, ours, run -> run.lateness.median());
    figure("p90 lateness", stock, ours, run -> run.lateness.percentile(90));
    figure("p99 lateness", stock, ours, run -> run.lateness.percentile(99));
    figure("CPU per sleep", stock, ours, run -> run.cpuPerSleep);

    print("%nlate by");
    int from = 0;
    for (int end : BUCKET_ENDS) {
      print(
          "%-18s %-33s %s", from + " to " + end + " us", stock.bar(from, end), ours.bar(from, end));
      from = end;
    }
    double rest = Double.POSITIVE_INFINITY;
    print("%-18s %-33s %s", "more", stock.bar(from, rest), ours.bar(from, rest));

    print(
        "%nThe median sleep ends %.0f times closer to its time.",
        stock.lateness.median() / ours.lateness.median());
    handOffs();
  }

  private static void handOffs() throws IOException, InterruptedException {
    print("%nA second of executor.submit(task).get()");
    double[] stock = microsPerTrip(Way.STOCK);
    double[] ours = microsPerTrip(Way.PRELOAD);
    print("%n%-18s %-33s %s", "", "stock JDK", "with hotprims");
    print(FIGURE, "round trip", stock[0], "", ours[0]);
    print(FIGURE, "CPU per trip", stock[1], "", ours[1]);
    print("%nA round trip is %.1f times as fast.", stock[0] / ours[0]);
  }

  /** The time and the CPU time. */
  private static double[] microsPerTrip(Way way) throws IOException, InterruptedException {
    String out = new Launch(Jdk.current(), way).main(Asker.class, "1000").run().outOrThrow();
    long[] numbers = numbersAfter("asked ", out);
    return new double[] {numbers[1] / 1e3 / numbers[0], numbers[2] / 1e3 / numbers[0]};
  }

  private static long[] numbersAfter(String word, String out) {
    String[] words = out.substring(out.lastIndexOf(word)).trim().split(" ");
    return Arrays.stream(words).skip(1).mapToLong(Long::parseLong).toArray();
  }

  private static void figure(String name, Demo stock, Demo ours, ToDoubleFunction<Demo> micros) {
    print(FIGURE, name, micros.applyAsDouble(stock), "", micros.applyAsDouble(ours));
  }

  private String bar(double from, double below) {
    double share = lateness.shareBetween(from, below);
    String bar = String.join("", Collections.nCopies((int) Math.round(share * BAR_WIDTH), "#"));
    return String.format(Locale.ROOT, "%6.1f%% %s", share * 100, bar).replaceAll(" +$", "");
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
