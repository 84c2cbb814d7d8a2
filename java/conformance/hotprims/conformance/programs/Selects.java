package hotprims.conformance.programs;

import hotprims.common.Threads;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Lets selects and accepts time out, and hands tasks to a loop. It prints what it has seen. */
public final class Selects {
  private Selects() {}

  public static void main(String[] args) throws Exception {
    try (Selector selector = Selector.open();
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      for (int i = 0; i < EachWait.TIMES; i++) {
        int millis = i == 5 ? 25 : 1 + i % 3;
        lasts(millis, () -> accept(server, millis));
        lasts(millis, () -> selector.select(millis));
      }
      rally(selector);
      File[] descriptors = new File("/proc/self/fd").listFiles();
      System.out.println(Arrays.stream(descriptors).filter(Selects::isNoFile).count());
    }
  }

  /** The VM opens and closes files of its own at any time. */
  private static boolean isNoFile(File descriptor) {
    try {
      return Files.readSymbolicLink(descriptor.toPath()).toString().matches("(anon_inode|pipe):.*");
    } catch (IOException closed) {
      return false;
    }
  }

  private static void lasts(int millis, Threads.Body wait) throws Exception {
    long start = System.nanoTime();
    wait.run();
    if (System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(millis)) {
      System.out.println("early");
    }
  }

  private static void accept(ServerSocket server, int millis) throws Exception {
    server.setSoTimeout(millis);
    try {
      server.accept();
    } catch (SocketTimeoutException expected) {
      System.out.print(".");
    }
  }

  private static void rally(Selector selector) throws Exception {
    Semaphore done = new Semaphore(0);
    Thread loop =
        Threads.start(
            task -> new Thread(task, "loop"),
            () -> {
              while (selector.select() == 0 && !Thread.interrupted()) {
                done.release();
              }
            });
    for (long end = System.nanoTime() + 200_000_000; System.nanoTime() < end; ) {
      selector.wakeup();
      done.acquire();
    }
    loop.interrupt();
    loop.join();
  }
}
