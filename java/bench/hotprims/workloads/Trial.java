package hotprims.workloads;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.nio.channels.Selector;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;

/** One timed use of a Java interface. Any number of threads may share a Trial. */
interface Trial {
  /** What Rust's spin_sleep leaves for the spin on Linux. */
  long FIXED_MARGIN = 125_000;

  /** Waits for `nanos`, and gives how late that ended by System.nanoTime(). */
  long run(long nanos) throws Exception;

  /** The property `instead` names an alternative, which is then tried in place of the interface. */
  static Trial named(String name) {
    switch (System.getProperty("instead", name)) {
      case "fixed-margin":
        return spinning(FIXED_MARGIN);
      case "spin":
        return spinning(Long.MAX_VALUE);
      case "executor":
        return scheduling();
      case "select":
        return selecting();
      case "socket":
        return receiving();
      case "yield":
        return afterPause(Trial::timeYield);
      case "interrupt":
        ThreadLocal<Trial> own = ThreadLocal.withInitial(Trial::interrupting);
        return afterPause(nanos -> own.get().run(nanos));
      case "thread-start":
        return afterPause(Trial::timeStart);
      default:
        return waiting(Wait.named(name));
    }
  }

  static Trial waiting(Wait wait) {
    return nanos -> {
      long start = System.nanoTime();
      wait.pause(nanos);
      return System.nanoTime() - start - nanos;
    };
  }

  /** It blocks by park, since sleep would round to milliseconds before JDK 21. */
  static Trial spinning(long margin) {
    return nanos -> {
      long end = System.nanoTime() + nanos;
      if (nanos > margin) {
        LockSupport.parkNanos(nanos - margin);
      }
      HandOff.spinUntil(end);
      return System.nanoTime() - end;
    };
  }

  static Trial scheduling() {
    ScheduledExecutorService executor = Executors.newScheduledThreadPool(1, Threads::newDaemon);
    return nanos -> {
      long start = System.nanoTime();
      return executor.schedule(System::nanoTime, nanos, NANOSECONDS).get() - start - nanos;
    };
  }

  static Trial selecting() {
    ThreadLocal<Selector> own = perThread(Selector::open);
    return nanos -> {
      Selector selector = own.get();
      if (nanos < 1_000_000) {
        selector.wakeup(); // It is only being warmed up.
      }
      long start = System.nanoTime();
      selector.select(Math.max(1, nanos / 1_000_000));
      return System.nanoTime() - start - nanos;
    };
  }

  /** A socket's timeout, until the exception is caught. */
  static Trial receiving() {
    ThreadLocal<DatagramSocket> own =
        perThread(() -> new DatagramSocket(0, InetAddress.getLoopbackAddress()));
    return nanos -> {
      DatagramSocket socket = own.get();
      DatagramPacket packet = new DatagramPacket(new byte[1], 1);
      socket.setSoTimeout((int) Math.max(1, nanos / 1_000_000));
      long start = System.nanoTime();
      try {
        socket.receive(packet);
      } catch (SocketTimeoutException expected) {
        return System.nanoTime() - start - nanos;
      }
      throw new IllegalStateException("somebody has sent a packet");
    };
  }

  static <T> ThreadLocal<T> perThread(Callable<T> open) {
    return ThreadLocal.withInitial(
        () -> {
          try {
            return open.call();
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        });
  }

  /** For what should take no time at all: the wait only spaces the uses out. */
  static Trial afterPause(Trial timed) {
    return nanos -> {
      LockSupport.parkNanos(nanos);
      return timed.run(0);
    };
  }

  static long timeYield(long unused) {
    long start = System.nanoTime();
    Thread.yield();
    return System.nanoTime() - start;
  }

  static long timeStart(long unused) throws InterruptedException {
    long[] running = {0};
    Thread thread = new Thread(() -> running[0] = System.nanoTime());
    long start = System.nanoTime();
    thread.start();
    thread.join();
    return running[0] - start;
  }

  /** From interrupt() until a sleeper of the calling thread's own runs again. */
  static Trial interrupting() {
    BlockingQueue<Long> wokeAt = new LinkedBlockingQueue<>();
    Thread sleeper =
        Threads.daemon(
            () -> {
              while (true) {
                try {
                  Thread.sleep(60_000);
                } catch (InterruptedException expected) {
                  wokeAt.add(System.nanoTime());
                }
              }
            });
    return unused -> {
      long start = System.nanoTime();
      sleeper.interrupt();
      return wokeAt.take() - start;
    };
  }
}
