package hotprims.common;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.LockSupport;

/** The ways in which a Java program waits for a time. Those that take milliseconds round up. */
public enum Wait {
  SLEEP {
    @Override
    public void pause(long nanos) throws InterruptedException {
      Thread.sleep(millis(nanos));
    }
  },
  SLEEP_NANOS {
    @Override
    public void pause(long nanos) throws InterruptedException {
      Thread.sleep(nanos / MILLI, (int) (nanos % MILLI));
    }
  },
  TIME_UNIT {
    @Override
    public void pause(long nanos) throws InterruptedException {
      NANOSECONDS.sleep(nanos);
    }
  },
  PARK {
    @Override
    public void pause(long nanos) {
      LockSupport.parkNanos(nanos);
    }
  },
  POLL {
    @Override
    public void pause(long nanos) throws InterruptedException {
      EMPTY.poll(nanos, NANOSECONDS);
    }
  },
  OBJECT_WAIT {
    @Override
    public void pause(long nanos) throws InterruptedException {
      Object monitor = new Object();
      synchronized (monitor) {
        monitor.wait(millis(nanos));
      }
    }
  };

  private static final long MILLI = 1_000_000;
  private static final BlockingQueue<Object> EMPTY = new ArrayBlockingQueue<>(1);

  public abstract void pause(long nanos) throws InterruptedException;

  public static Wait named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  private static long millis(long nanos) {
    return nanos / MILLI + Long.signum(nanos % MILLI);
  }
}
