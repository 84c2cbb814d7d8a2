package hotprims.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import hotprims.common.Outcome;
import java.util.Random;
import org.junit.ClassRule;
import org.junit.Test;

/** What of hotprims-java is not a fixed line for CommandLineTest to compare. */
public class LauncherTest extends Case {
  private static final String[] PIECES = {
    "a",
    "bc",
    "n",
    "t",
    "-",
    "@",
    " ",
    " ",
    "\t",
    "\f",
    "\n",
    "\r\n",
    "\r",
    "\"",
    "\"",
    "'",
    "\\",
    "\\",
    "\\\n",
    "#",
    "\u00c3\u00a9",
    "\u00ff",
    "\0",
  };

  @ClassRule public static final LaunchFolder FOLDER = new LaunchFolder();

  @Test
  public void randomArgumentFilesAreReadAsOnStock() throws Exception {
    since(9);
    Random random = new Random(Long.getLong("hotprims.seed", 20_270_102));
    for (int round = 0; round < Integer.getInteger("hotprims.rounds", 25); round++) {
      StringBuilder text = new StringBuilder("hotprims.conformance.programs.Show quiet\n");
      for (int length = random.nextInt(400); length > 0; length--) {
        text.append(PIECES[random.nextInt(PIECES.length)]);
      }
      FOLDER.write("random", text.toString().getBytes(ISO_8859_1));
      Outcome stock = FOLDER.runOnStock("java @random");
      assertEquals(stock.toString(), 0, stock.status);
      assertEquals("round " + round, stock.toString(), FOLDER.runOnOurs("java @random").toString());
    }
  }

  @Test
  public void ourVersionFollowsTheJdks() throws Exception {
    Outcome ours = FOLDER.runOnOurs("java --hotprims-version");
    assertEquals(
        FOLDER.runOnStock("java -version").toString(),
        ours.toString().replaceFirst("hotprims \\d+\\.\\d+\\.\\d+\n$", ""));
    assertContains("\nhotprims ", ours.err);
  }

  @Test
  public void theTraceTellsEachStep() throws Exception {
    Outcome own = FOLDER.runOnOurs("HOTPRIMS_TRACE=1 java -Dx=1 $SHOW quiet");
    Outcome jdks = FOLDER.runOnOurs("_JAVA_LAUNCHER_DEBUG=1 java -Dx=1 $SHOW quiet");
    for (String trace : new String[] {own.err, jdks.out}) {
      assertContains("chose JDK " + Suite.JDK.release + " at " + Suite.JDK.home, trace);
      assertContains("on PATH", trace);
      assertContains("option: -Dx=1", trace);
      assertContains(" us  created the VM", trace);
    }
    assertEquals(FOLDER.runOnStock("java $SHOW quiet").out, own.out);
    assertContains("option: -Dsun.java.launcher.diag=true", jdks.out);
  }

  /** Each has no path to the library that it needs. libjawt.so may in turn need X11. */
  @Test
  public void jniLibrariesFindTheJdksOwn() throws Exception {
    for (String name : new String[] {"net", "sctp", "jawt"}) {
      String line = "java $SHOW load \"$NATIVE/libneeds-" + name + ".so\"";
      Outcome ours = FOLDER.runOnOurs(line);
      if (ours.status != 0) {
        assertEquals("jawt", name);
        assertTrue(ours.toString(), FOLDER.runOnStock(line).status != 0);
      }
    }
  }

  @Test
  public void aSplashScreenDoesNotStopTheProgram() throws Exception {
    assertEquals(7, FOLDER.runOnOurs("java -splash:none.png $SHOW exit 7").status);
  }

  @Test
  public void aMissingJdkIsExplained() throws Exception {
    assertFails("PATH, which is '", "PATH=$PWD/links java -version");
    assertFails("JAVA_HOME is 'mods', which holds no JDK", "JAVA_HOME=mods java -version");
  }

  @Test
  public void aJdkThatWillNotLoadIsExplained() throws Exception {
    String fake =
        "mkdir -p j/lib/server; touch j/lib/libjava.so; echo '-server KNOWN' > j/lib/jvm.cfg;"
            + " export JAVA_HOME=j; vm=j/lib/server/libjvm.so; cp /bin/true $vm;";
    String patchMachine = " printf '\\3' | dd of=$vm bs=1 seek=18 conv=notrunc status=none;";
    assertFails("libjvm.so is built for 32-bit x86", fake + patchMachine + " java -version");
    assertFails("libjvm.so: file too short", fake + " : > $vm; java -version");
  }

  @Test
  public void aCopyWithoutTheLibraryIsExplained() throws Exception {
    assertFails(
        "/lib/libhotprims.so is missing",
        "mkdir bin; cp links/java bin/copy; JAVA_HOME=$JDK bin/copy -version");
  }

  @Test
  public void itDoesNotAskItselfForTheFullVersion() throws Exception {
    assertFails(
        "needs the JDK's own java",
        "cp -rs \"$JDK\" own; cp -P --remove-destination links/java own/bin;"
            + " JAVA_HOME=own java -fullversion");
  }

  private void assertFails(String message, String line) throws Exception {
    Outcome outcome = FOLDER.runOnOurs(line);
    assertContains(message, outcome.err);
    assertTrue(outcome.toString(), outcome.status != 0 && outcome.out.isEmpty());
  }
}
