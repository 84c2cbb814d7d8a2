package hotprims.conformance;

import hotprims.common.Wait;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * One thread waits and another wakes it, round after round, at random moments near the start and
 * the end of the wait. Any lost wake-up, early return or wrong state fails the round.
 */
final class Race {
  private static final long ONLY_IF_WOKEN = 20_000 * Case.MILLI;

  private enum Waker {
    NOBODY,
    INTERRUPT,
    DEBUGGER,
    UNPARK,
    NOTIFY
  }

  private final Random random;
  private final Object monitor = new Object();
  private final Semaphore go = new Semaphore(0);
  private final boolean onlyWakeUps;

  // Handed from the waiter to the waker by `go`, and back by `woken`.
  private Thread waiter;
  private Waker waker;
  private long wakeAt;
  private long wakerDoneAt;
  private boolean notified;
  private volatile boolean woken;

  /** With {@code onlyWakeUps}, no wait may time out: each is an interrupt or an unpark at once. */
  Race(long seed, boolean onlyWakeUps) {
    random = new Random(seed);
    this.onlyWakeUps = onlyWakeUps;
  }

  void run(int rounds) throws Exception {
    waiter = Thread.currentThread();
    try (Task other = Task.repeating(this::wakeOnce)) {
      for (int i = 0; i < rounds; i++) {
        round(other.thread);
      }
    }
  }

  private void wakeOnce() throws InterruptedException {
    go.acquire();
    while (System.nanoTime() < wakeAt) {
      Thread.yield();
    }
    if (waker == Waker.INTERRUPT) {
      waiter.interrupt();
    } else if (waker == Waker.DEBUGGER) {
      Probe.interruptAsDebugger(waiter);
    } else if (waker == Waker.UNPARK) {
      LockSupport.unpark(waiter);
    } else if (waker == Waker.NOTIFY) {
      synchronized (monitor) {
        notified = true;
        monitor.notify();
      }
    }
    wakerDoneAt = System.nanoTime();
    woken = true;
  }

  private void round(Thread other) {
    Wait wait = pick(Wait.SLEEP, Wait.SLEEP_NANOS, Wait.PARK, Wait.OBJECT_WAIT);
    waker = pick(Waker.values());
    if (onlyWakeUps) {
      waker = wait == Wait.PARK ? Waker.UNPARK : Waker.INTERRUPT;
    }
    boolean interrupts = waker == Waker.INTERRUPT || waker == Waker.DEBUGGER;
    boolean endsWait =
        interrupts
            || (waker == Waker.UNPARK && wait == Wait.PARK)
            || (waker == Waker.NOTIFY && wait == Wait.OBJECT_WAIT);
    boolean mustWake = endsWait && (onlyWakeUps || random.nextInt(3) == 0);
    long nanos = mustWake ? ONLY_IF_WOKEN : shortLength(wait);
    long delay = mustWake ? random.nextInt(8_000) : nanos - random.nextInt(150_000) + 20_000;

    woken = false;
    notified = false;
    long start = System.nanoTime();
    wakeAt = start + delay;
    go.release();
    boolean threw = pause(wait, nanos);
    long taken = System.nanoTime() - start;
    while (!woken && other.isAlive()) {
      Thread.yield();
    }

    boolean flag = Thread.interrupted();
    long timesOutAt = start + nanos - lastMoment(wait, nanos);
    String fault = null;
    if (mustWake && taken >= nanos) {
      fault = "the wake-up was lost";
    } else if (!endsWait && taken < nanos) {
      fault = "it ended early";
    } else if ((threw ? 1 : 0) + (flag ? 1 : 0) != (interrupts ? 1 : 0)) {
      fault = "threw " + threw + ", flag " + flag;
    } else if (flag && wait != Wait.PARK && wakerDoneAt < timesOutAt) {
      fault = "the interrupt came in time, and this wait did not deliver it";
    } else if (waiter.getState() != Thread.State.RUNNABLE) {
      fault = "its state is " + waiter.getState();
    }
    if (fault != null) {
      throw new AssertionError(
          wait + " of " + nanos + " ns, " + waker + ", took " + taken + ": " + fault);
    }
    LockSupport.unpark(waiter);
    LockSupport.park(); // Leaves no permit for the next round.
  }

  /** Object.wait may have timed out and have its monitor back this long before it returns. */
  private static long lastMoment(Wait wait, long nanos) {
    return wait == Wait.OBJECT_WAIT ? nanos / 256 : 0;
  }

  private long shortLength(Wait wait) {
    boolean inMillis = wait == Wait.SLEEP || wait == Wait.OBJECT_WAIT;
    return inMillis ? pick(Case.MILLI, 2 * Case.MILLI) : 1 + random.nextInt(pick(30_000, 900_000));
  }

  /** True if the wait threw InterruptedException. */
  private boolean pause(Wait wait, long nanos) {
    try {
      if (wait != Wait.OBJECT_WAIT) {
        wait.pause(nanos);
        return false;
      }
      synchronized (monitor) {
        if (!notified) {
          monitor.wait(nanos / Case.MILLI);
        }
      }
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }

  @SafeVarargs
  private final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
