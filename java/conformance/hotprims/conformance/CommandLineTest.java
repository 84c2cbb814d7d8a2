package hotprims.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;

import hotprims.common.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Each line of command-lines.txt gives the same output and status with either launcher. */
@RunWith(Parameterized.class)
public class CommandLineTest {
  private static final Pattern EXPECTATION =
      Pattern.compile("= (\\d+)(?: since (\\d+))?(?: until (\\d+))?");

  @ClassRule public static final LaunchFolder FOLDER = new LaunchFolder();

  private final String line;
  private final Integer status;

  public CommandLineTest(String line, Integer status) {
    this.line = line;
    this.status = status;
  }

  @Parameterized.Parameters(name = "{0}")
  public static List<Object[]> lines() throws IOException {
    List<Object[]> lines = new ArrayList<>();
    InputStream file = CommandLineTest.class.getResourceAsStream("command-lines.txt");
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(file, UTF_8))) {
      Integer status = null;
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        Matcher expectation = EXPECTATION.matcher(line);
        if (expectation.matches()) {
          status = holdsHere(expectation) ? Integer.valueOf(expectation.group(1)) : null;
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          lines.add(new Object[] {line, status});
        }
      }
    }
    return lines;
  }

  private static boolean holdsHere(Matcher expectation) {
    String since = expectation.group(2);
    String until = expectation.group(3);
    return (since == null || Integer.parseInt(since) <= Suite.JDK.release)
        && (until == null || Suite.JDK.release <= Integer.parseInt(until));
  }

  @Test
  public void asOnStock() throws Exception {
    Outcome stock = FOLDER.runOnStock(line);
    assertEquals(stock.toString(), FOLDER.runOnOurs(line).toString());
    if (status != null) {
      assertEquals("not what the line is here for: " + stock, (int) status, stock.status);
    }
  }
}
