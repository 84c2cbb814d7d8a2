package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.conformance.programs.EachWait;
import hotprims.conformance.programs.NativeLoop;
import hotprims.conformance.programs.Selects;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;

/** Selectors, sockets' timeouts, and Netty's native transport. */
public class SelectorTest extends Case {
  private static final long[] NEVER = {0, HOUR / MILLI, Long.MAX_VALUE};

  private Selector selector;

  @Before
  public void open() throws IOException {
    selector = Selector.open();
  }

  @After
  public void close() throws IOException {
    selector.close();
  }

  @Test
  public void selectIsNeverEarly() throws Exception {
    for (int i = 0; i < 60; i++) {
      long millis = i % 20 == 19 ? 30 : 1 + i % 3;
      assertTakesAtLeast(millis * MILLI, () -> assertEquals(0, selector.select(millis)));
    }
  }

  @Test
  public void aWakeupEndsOneSelectWhetherItComesBeforeOrDuring() throws Exception {
    for (long millis : NEVER) {
      selector.wakeup().wakeup();
      assertEquals(0, selector.select(millis));
      assertTakesAtLeast(2 * MILLI, () -> selector.select(2));
      Task task = selecting(millis);
      selector.wakeup();
      task.finish();
    }
  }

  @Test
  public void anInterruptEndsItAndStaysSet() throws Exception {
    for (long millis : NEVER) {
      Task task =
          new Task(
              () -> {
                assertEquals(0, selector.select(millis));
                assertTrue(Thread.interrupted());
              });
      Thread.sleep(5);
      task.thread.interrupt();
      task.finish();
    }
  }

  @Test
  public void closeFromAnotherThreadEndsIt() throws Exception {
    Task task = selecting(HOUR / MILLI);
    selector.close();
    Throwable thrown = task.outcome();
    assertTrue(String.valueOf(thrown), thrown == null || thrown instanceof ClosedSelectorException);
    assertThrows(ClosedSelectorException.class, () -> selector.select(1));
  }

  /** The bytes come at any time, and many just as the select is to end. */
  @Test
  public void eachReadyKeyIsSelectedAndNoOther() throws Exception {
    Pipe pipe = Pipe.open();
    Pipe silent = Pipe.open();
    SelectionKey key =
        pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
    silent.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
    Random random = new Random(20270104);
    for (int i = 0; i < 100; i++) {
      long delay = i % 2 == 0 ? random.nextInt(1_500_000) : 800 * MICRO + random.nextInt(200_000);
      Task writer =
          new Task(
              () -> {
                LockSupport.parkNanos(delay);
                pipe.sink().write(ByteBuffer.allocate(1));
              });
      while (selector.select(1) == 0) {
        assertEquals(Collections.emptySet(), selector.selectedKeys());
      }
      assertEquals(Collections.singleton(key), selector.selectedKeys());
      assertEquals(1, pipe.source().read(ByteBuffer.allocate(2)));
      selector.selectedKeys().clear();
      writer.finish();
    }
  }

  @Test
  public void aProfilersSignalsDoNotEndIt() throws Exception {
    CompletableFuture<Integer> osThread = new CompletableFuture<>();
    Task task =
        new Task(
            () -> {
              osThread.complete(Probe.osThreadId());
              selector.select(HOUR / MILLI);
            });
    for (int i = 0; i < 10; i++) {
      Thread.sleep(2);
      Probe.timerSlackOf(osThread.get());
      assertTrue(task.thread.isAlive());
    }
    selector.wakeup();
    task.finish();
  }

  @Test
  public void aReadWithATimeoutEndsByThatByDataOrByAClose() throws Exception {
    InetAddress here = InetAddress.getLoopbackAddress();
    try (ServerSocket server = new ServerSocket(0, 1, here);
        Socket client = new Socket(here, server.getLocalPort())) {
      Socket accepted = server.accept();
      accepted.setSoTimeout(3);
      for (int i = 0; i < 20; i++) {
        assertTakesAtLeast(
            3 * MILLI,
            () -> assertThrows(SocketTimeoutException.class, accepted.getInputStream()::read));
      }
      accepted.setSoTimeout(Integer.MAX_VALUE);
      client.getOutputStream().write(7);
      assertEquals(7, accepted.getInputStream().read());
      Task reader = new Task(() -> accepted.getInputStream().read());
      Thread.sleep(10);
      accepted.close();
      assertTrue(reader.outcome() instanceof SocketException);
    }
  }

  /** Other cases may be using the cores, so the loop gets several tries. */
  @Test
  public void timeoutsAreOursAndAWakeupIsCaught() throws Exception {
    needsHotprims();
    assumeTrue("needs two cores", Runtime.getRuntime().availableProcessors() > 1);
    Report report;
    do {
      report = Report.of("budget=unlimited,log", Selects.class);
      assertEquals(report.text, EachWait.TIMES, report.service("select in \"main\"").precise);
      assertContains("bound poll in ", report.text);
    } while (report.caughtIn("loop") == 0);
    String off = Report.of("budget=unlimited,handoff=off", Selects.class).text;
    assertFalse(off, off.contains("hand-offs"));
  }

  @Test
  public void aProgramSeesTheSameEvenIfAFilterRefusesTheNewerCalls() throws Exception {
    Outcome stock = Suite.launchStock().main(Selects.class).run();
    assertEquals(stock, Suite.launch().main(Selects.class).run());
    Launch filtered = Suite.launch().under(Suite.NATIVE.resolve("filtered").toString(), "polls");
    assertEquals(stock, filtered.main(Selects.class).run());
  }

  @Test
  public void aShadedNettyIsServedInEachOfItsWaysAndNoOtherLibraryIs() throws Exception {
    needsHotprims();
    Report netty = loop("libshaded_netty_transport_native_epoll.so");
    assertEquals("", netty.out);
    for (String way : NativeLoop.WAYS) {
      assertTrue(netty.text, netty.service("select in \"" + way + '"').spins > 0);
    }
    Report other = loop("libanother_loop.so");
    assertFalse(other.text, other.text.contains("select in"));
  }

  private static Report loop(String library) throws Exception {
    String path = Suite.NATIVE.resolve(library).toString();
    return Report.of("budget=unlimited", NativeLoop.class, path);
  }

  private Task selecting(long millis) throws Exception {
    Task task = new Task(() -> selector.select(millis));
    Thread.sleep(5);
    assertTrue(task.thread.isAlive());
    return task;
  }
}
