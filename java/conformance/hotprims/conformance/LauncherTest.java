package hotprims.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import hotprims.common.Build;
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
      assertContains(" us  created the VM", trace);
    }
    assertEquals(FOLDER.runOnStock("java $SHOW quiet").out, own.out);
    assertContains("option: -Dx=1", own.err);
    assertContains("option[ 0] = '-Dsun.java.launcher.diag=true'", jdks.out);
  }

  @Test
  public void theJdksTraceHasItsLinesForArguments() throws Exception {
    String line =
        "_JAVA_LAUNCHER_DEBUG=1 java -Dx=1 $SHOW quiet 'b c'"
            + " | grep -E \"^(Command line args:|App's argc| *argv\\[)\"";
    Outcome stock = FOLDER.runOnStock(line);
    assertContains("argv[4] = b c\n", stock.out);
    assertEquals(stock, FOLDER.runOnOurs(line));
  }

  /** The JDK on the rest of PATH is a decoy, and the script must leave the input alone. */
  @Test
  public void aVersionManagersScriptLeadsToItsJdk() throws Exception {
    String setUp =
        "mkdir -p shims decoy/{bin,lib}; touch decoy/lib/libjava.so; cp /bin/false decoy/bin/java;"
            + " printf '#!/bin/sh\\ncat >/dev/null; exec \"%s\" \"$@\"\\n' \"$JDK/bin/java\""
            + " >shims/java; chmod +x shims/java; export PATH=$PWD/links:$PWD/shims:$PWD/decoy/bin:$PATH;";
    String line = " echo input | { java $SHOW; cat; }";
    assertEquals(FOLDER.runOnStock(setUp + line), FOLDER.runOnOurs(setUp + line));
    String tool = " '" + Build.TOOL + "' javap java.lang.Runnable";
    assertContains("void run()", FOLDER.runOnOurs(setUp + tool).outOrThrow());
  }

  @Test
  public void aScriptThatLeadsBackToUsIsPassedOver() throws Exception {
    String line =
        "mkdir -p wrap; printf '#!/bin/sh\\nexec \"%s\" \"$@\"\\n' \"$PWD/links/java\" >wrap/java;"
            + " chmod +x wrap/java; PATH=$PWD/wrap:$PATH java $SHOW exit 7";
    assertEquals(7, FOLDER.runOnOurs(line).status);
  }

  @Test
  public void aScriptThatRunsNoJdkIsQuoted() throws Exception {
    assertFails(
        "exited with status 3. Set JAVA_HOME to the top folder of a JDK, such as"
            + " /usr/lib/jvm/default-java. It said:\nno version is set\n",
        "mkdir -p bad; printf '#!/bin/sh\\necho no version is set >&2; exit 3\\n' >bad/java;"
            + " chmod +x bad/java; PATH=$PWD/bad:$PATH links/java -version");
  }

  @Test
  public void aStartScriptMayDeriveJavaHomeFromUs() throws Exception {
    String[] homes = {
      "$(dirname \"$(dirname \"$(readlink -f \"$(which java)\")\")\")",
      "$(readlink -f \"$(which java)\" | sed 's:/bin/java$::')",
      "$PWD/local",
    };
    for (String home : homes) {
      String line =
          "mkdir -p local/bin; cp -Pf links/java local/bin; export JAVA_HOME="
              + home
              + "; HOTPRIMS_OPTIONS=log \"$JAVA_HOME/bin/java\" $SHOW exit 7";
      Outcome outcome = FOLDER.runOnOurs(line);
      assertEquals(outcome.toString(), 7, outcome.status);
      assertContains("bound java/lang/Thread.sleep", outcome.err);
    }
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
  public void itGivesTheFullVersionEvenInThePlaceOfTheJdksJava() throws Exception {
    String line =
        "cp -rs \"$JDK\" own; cp -P --remove-destination links/java own/bin;"
            + " JAVA_HOME=own java -fullversion";
    assertEquals(FOLDER.runOnStock("java -fullversion"), FOLDER.runOnOurs(line));
  }

  private void assertFails(String message, String line) throws Exception {
    Outcome outcome = FOLDER.runOnOurs(line);
    assertContains(message, outcome.err);
    assertTrue(outcome.toString(), outcome.status != 0 && outcome.out.isEmpty());
  }
}
