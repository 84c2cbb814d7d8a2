package hotprims.bench;

import static hotprims.bench.Comparison.MARGIN;
import static hotprims.bench.Comparison.OURS;
import static hotprims.bench.Comparison.SLACK;
import static hotprims.bench.Comparison.SPIN;
import static hotprims.bench.Comparison.STOCK;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The manual's plots, of the last JDK, drawn by gnuplot. */
final class Plots {
  private static final String[] RIVALS = {STOCK, SLACK, MARGIN, SPIN, OURS};
  private static final String[] COLOURS = {"#555555", "#E69F00", "#009E73", "#AAAAAA", "#0060C0"};

  /** A label, the workload and the figure. */
  private static final String[][] GAINS = {
    {"Sleep of 1 ms: lateness", "sleep 1ms", "p50"},
    {"parkNanos of 50 µs: lateness", "park 50us", "p50"},
    {"Executor, a 1 µs task: round trip", "fixed-pool:1:1us", "us"},
    {"Netty epoll, an empty task: round trip", "epoll-task:1:0ns", "us"},
  };

  private final List<Result> results;
  private final int jdk;

  Plots(List<Result> results) {
    this.results = results;
    jdk = results.get(results.size() - 1).jdk;
  }

  /** Deadlines and hand-offs in one picture, for the README. */
  void gains(Path file) throws IOException, InterruptedException {
    StringBuilder rows = new StringBuilder();
    for (String[] gain : GAINS) {
      for (Result ours : Result.ours(results)) {
        if (ours.jdk == jdk && ours.title().equals(gain[1])) {
          rows.append('"').append(gain[0]).append('"');
          for (Result result : new Result[] {ours.beside(STOCK, results), ours}) {
            double micros = result.get(gain[2]);
            rows.append(" " + micros + " \"" + Markdown.number(micros) + "\"");
          }
          rows.append('\n');
        }
      }
    }
    String bars =
        "$rows using (0):0:(0):%1$d:($0 + %3$s - 0.17):($0 + %3$s + 0.17):ytic(1) with boxxyerror"
            + " fill solid lc '%4$s' title '%5$s',"
            + " $rows using %1$d:($0 + %3$s):%2$d with labels left offset 0.5,0 notitle";
    run(
        file,
        "$rows << END\n"
            + rows
            + "END\nset title 'Microseconds on JDK "
            + jdk
            + ": less is better'; set yrange [*:*] reverse; set offsets 0, graph 0.1, 0.2, 0.2;"
            + " unset xtics; set ytics scale 0; set border 2\nplot "
            + String.format(bars, 2, 3, "-0.18", COLOURS[0], STOCK)
            + ", "
            + String.format(bars, 4, 5, "0.18", COLOURS[4], OURS));
  }

  /** The axis of percentiles is stretched towards the tail, which is what users choose on. */
  void latenessByPercentile(Path file) throws IOException, InterruptedException {
    draw(
        file,
        "set title 'Sleeping for 1 ms on JDK "
            + jdk
            + "'; set xlabel 'Percentile';"
            + " set xtics ('10' 1.11, '50' 2, '75' 4, '90' 10, '95' 20, '99' 100)",
        result -> {
          StringBuilder points = new StringBuilder();
          for (int percent : Result.PERCENTILES) {
            if (percent > 0 && result.workload.equals("sleep 1ms")) {
              points.append(100.0 / (100 - percent) + " " + result.get("p" + percent) + "\n");
            }
          }
          return points.toString();
        });
  }

  void latenessAgainstCpu(Path file) throws IOException, InterruptedException {
    draw(
        file,
        "set title 'The median sleep of 50 µs, 200 µs, 1 ms, 10 ms and 50 ms on JDK "
            + jdk
            + "';"
            + " set xlabel 'CPU for one wait, µs'",
        result ->
            result.workload.startsWith("sleep")
                ? result.get("cpu") + " " + result.get("p50") + "\n"
                : "");
  }

  private void draw(Path file, String settings, Function<Result, String> points)
      throws IOException, InterruptedException {
    List<String> curves = new ArrayList<>();
    StringBuilder data = new StringBuilder();
    for (int i = 0; i < RIVALS.length; i++) {
      StringBuilder own = new StringBuilder();
      for (Result result : results) {
        own.append(result.jdk == jdk && result.rival.equals(RIVALS[i]) ? points.apply(result) : "");
      }
      if (own.length() > 0) {
        int width = RIVALS[i].equals(OURS) ? 4 : 2;
        curves.add(
            String.format(
                "'-' with linespoints lw %d pt 7 ps 0.6 lc '%s' title '%s'",
                width, COLOURS[i], RIVALS[i]));
        data.append(own).append("e\n");
      }
    }
    run(
        file,
        "set logscale xy; set grid; set ylabel 'Lateness, µs'; "
            + settings
            + "\nplot "
            + String.join(", ", curves)
            + "\n"
            + data);
  }

  private static void run(Path file, String commands) throws IOException, InterruptedException {
    String script =
        "set encoding utf8; set terminal svg size 760,360 font 'sans-serif,13' background 'white';"
            + " set key outside right\n"
            + commands
            + "\n";
    ProcessBuilder builder = new ProcessBuilder("gnuplot").redirectError(Redirect.INHERIT);
    Process gnuplot = builder.redirectOutput(file.toFile()).start();
    try (OutputStream in = gnuplot.getOutputStream()) {
      in.write(script.getBytes(UTF_8));
    }
    if (gnuplot.waitFor() != 0) {
      throw new IOException("gnuplot could not draw " + file);
    }
  }
}
