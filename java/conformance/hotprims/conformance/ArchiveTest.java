package hotprims.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;

import hotprims.common.Launch;
import hotprims.common.Way;
import hotprims.conformance.programs.Smoke;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Before;
import org.junit.Test;

/** Archives that are dumped with hotprims in place must work with it and without it. */
public class ArchiveTest extends Case {
  private static final String UNLOCK = "-XX:+UnlockDiagnosticVMOptions";

  private String archive;

  @Before
  public void nameTheArchive() {
    archive = new File(folder.getRoot(), "archive").toString();
  }

  @Test
  public void aStaticArchive() throws Exception {
    String file = "-XX:SharedArchiveFile=" + archive;
    Path options = Files.write(folder.newFile().toPath(), "-Xshare:dump\n".getBytes(UTF_8));
    // An options file hides the dump from whatever looks only at the command line.
    String dump = Suite.JDK.release == 8 ? "-XX:+DumpSharedSpaces" : "-XX:VMOptionsFile=" + options;
    dumper().arguments(UNLOCK, file, dump, "-version").run().outOrThrow();
    assertUsable(UNLOCK, file, "-Xshare:on");

    // For its first redefinition, the VM maps a part of the archive afresh.
    Launch shared = Suite.launch().arguments(UNLOCK, file, "-Xshare:on");
    assertEquals(Smoke.OK, CoexistenceTest.smoke(shared, "retransform").outOrThrow());
  }

  @Test
  public void aDynamicArchive() throws Exception {
    since(17);
    Launch launch = dumper().arguments("-XX:ArchiveClassesAtExit=" + archive);
    String[] flags = Suite.WAY == Way.AGENT ? new String[0] : CoexistenceTest.EXACT;
    launch.main(Smoke.class, flags).run().outOrThrow();
    assertUsable("-XX:SharedArchiveFile=" + archive, "-Xshare:on");
  }

  @Test
  public void anAotCache() throws Exception {
    since(25);
    dumper().arguments("-XX:AOTCacheOutput=" + archive).main(Smoke.class).run().outOrThrow();
    assertUsable("-XX:AOTCache=" + archive, "-XX:AOTMode=on");
  }

  /** The VM refuses to dump with any native agent. */
  private static Launch dumper() {
    return Suite.WAY == Way.AGENT ? Suite.launchStock() : Suite.launch();
  }

  private static void assertUsable(String... flags) throws Exception {
    assertEquals(Smoke.OK, CoexistenceTest.smoke(Suite.launch().arguments(flags)).outOrThrow());
    Launch stock = Suite.launchStock().arguments(flags);
    assertEquals(Smoke.OK, stock.main(Smoke.class, "fraction").run().outOrThrow());
  }
}
