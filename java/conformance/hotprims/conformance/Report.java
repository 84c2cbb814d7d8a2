package hotprims.conformance;

import static org.junit.Assert.assertTrue;

import hotprims.common.Launch;
import hotprims.common.Outcome;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the option report has said of a program. */
final class Report {
  final String out;
  final String text;

  /** How the waits of one row were made, of those that lasted to their deadline. */
  static final class Service {
    long precise;
    long other;
    long blocks;
    long spins;
  }

  Report(Launch launch, String options, Class<?> main, String... arguments) throws Exception {
    Outcome outcome = launch.options(options + ",report").main(main, arguments).run();
    out = outcome.outOrThrow();
    text = outcome.err;
  }

  static Report of(String options, Class<?> main, String... arguments) throws Exception {
    return new Report(Suite.launch(), options, main, arguments);
  }

  Service service(String row) {
    String cells = "\n +(\\d+) +(\\d+) +(\\d+) +(\\d+) +(\\d+) +\\d+\\.\\d  ";
    Matcher found = Pattern.compile(cells + Pattern.quote(row) + "\n").matcher(text);
    assertTrue(row + " in:\n" + text, found.find());
    Service service = new Service();
    service.precise = Long.parseLong(found.group(1));
    service.other = Long.parseLong(found.group(2)) + Long.parseLong(found.group(3));
    service.blocks = Long.parseLong(found.group(4));
    service.spins = Long.parseLong(found.group(5));
    return service;
  }

  long caughtIn(String thread) {
    String row = "\n +(\\d+)[ \\d.]+  hand-offs in " + Pattern.quote('"' + thread + '"');
    Matcher found = Pattern.compile(row).matcher(text);
    return found.find() ? Long.parseLong(found.group(1)) : 0;
  }

  long refusedBecause(String reason) {
    Matcher found = Pattern.compile("\n +(\\d+)  " + reason + ":").matcher(text);
    return found.find() ? Long.parseLong(found.group(1)) : 0;
  }
}
