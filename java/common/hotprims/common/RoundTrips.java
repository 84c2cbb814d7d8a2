package hotprims.common;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The ways in which a program hands a job to another thread and waits until it is done. */
public final class RoundTrips {
  private static final Object TOKEN = new Object();

  private RoundTrips() {}

  /** Each call of the result, always by the same thread, is one round trip. */
  public static Threads.Body of(String kind, Runnable job) {
    switch (kind) {
      case "fixed-pool":
        return submitting(Executors.newFixedThreadPool(1, Threads::newDaemon), job);
      case "fixed-pool-of-4":
        return submitting(Executors.newFixedThreadPool(4, Threads::newDaemon), job);
      case "cached-pool":
        return submitting(Executors.newCachedThreadPool(Threads::newDaemon), job);
      case "fork-join":
        return onForkJoinPool(job);
      case "future":
        ExecutorService pool = Executors.newSingleThreadExecutor(Threads::newDaemon);
        return () -> CompletableFuture.runAsync(job, pool).join();
      case "spinning-worker":
        return onSpinningWorker(() -> new FutureTask<>(job, null));
      case "spinning-worker-by-monitor":
        return onSpinningWorker(() -> new Promise(job));
      case "linked-queue":
        return through(new LinkedBlockingQueue<>(), new LinkedBlockingQueue<>(), job);
      case "timed-queue":
        return polling(new ArrayBlockingQueue<>(1), new ArrayBlockingQueue<>(1), job);
      case "synchronous-queue":
        return through(new SynchronousQueue<>(), new SynchronousQueue<>(), job);
      case "transfer-queue":
        return through(new LinkedTransferQueue<>(), new LinkedTransferQueue<>(), job);
      case "semaphore":
        return bySemaphores(job);
      case "barrier":
        return byBarrier(job);
      case "monitor":
        return byMonitor(job);
      case "park":
        return byTurns(job, true);
      case "virtual":
        Object executor = Late.call(Executors.class, "newVirtualThreadPerTaskExecutor");
        return submitting((ExecutorService) executor, job);
      case "spin":
        return byTurns(job, false);
      case "thread":
        return () -> Threads.daemon(job::run).join();
      default:
        throw new IllegalArgumentException("there is no round trip named " + kind);
    }
  }

  private static Threads.Body submitting(ExecutorService pool, Runnable job) {
    return () -> pool.submit(job).get();
  }

  /** Through a future of another kind, since a caller of the pool's own may run the job itself. */
  private static Threads.Body onForkJoinPool(Runnable job) {
    ForkJoinPool pool = new ForkJoinPool(1);
    return () -> CompletableFuture.runAsync(job, pool).join();
  }

  private static Threads.Body onSpinningWorker(Supplier<FutureTask<Object>> tasks) {
    AtomicReference<Runnable> next = new AtomicReference<>();
    Threads.daemon(
        () -> {
          while (true) {
            until(() -> next.get() != null, false);
            next.getAndSet(null).run();
          }
        });
    return () -> {
      FutureTask<Object> task = tasks.get();
      next.set(task);
      task.get();
    };
  }

  private static Threads.Body through(
      BlockingQueue<Object> there, BlockingQueue<Object> back, Runnable job) {
    return between(() -> there.put(TOKEN), there::take, job, () -> back.put(TOKEN), back::take);
  }

  private static Threads.Body polling(
      BlockingQueue<Object> there, BlockingQueue<Object> back, Runnable job) {
    return between(
        () -> there.put(TOKEN), () -> poll(there), job, () -> back.put(TOKEN), () -> poll(back));
  }

  private static void poll(BlockingQueue<Object> queue) throws InterruptedException {
    while (queue.poll(1, TimeUnit.SECONDS) == null) {
      continue;
    }
  }

  private static Threads.Body bySemaphores(Runnable job) {
    Semaphore there = new Semaphore(0);
    Semaphore back = new Semaphore(0);
    return between(there::release, there::acquire, job, back::release, back::acquire);
  }

  private static Threads.Body byBarrier(Runnable job) {
    CyclicBarrier barrier = new CyclicBarrier(2);
    return between(barrier::await, barrier::await, job, barrier::await, barrier::await);
  }

  private static Threads.Body byMonitor(Runnable job) {
    Flag asked = new Flag();
    return between(
        () -> asked.set(true),
        () -> asked.await(true),
        job,
        () -> asked.set(false),
        () -> asked.await(false));
  }

  private static Threads.Body byTurns(Runnable job, boolean parks) {
    AtomicReference<Thread> asker = new AtomicReference<>();
    Thread other =
        Threads.daemon(
            () -> {
              while (true) {
                until(() -> asker.get() != null, parks);
                Thread waiting = asker.get();
                job.run();
                asker.set(null);
                LockSupport.unpark(parks ? waiting : null);
              }
            });
    return () -> {
      asker.set(Thread.currentThread());
      LockSupport.unpark(parks ? other : null);
      until(() -> asker.get() == null, parks);
    };
  }

  private static void until(BooleanSupplier condition, boolean parks) {
    while (!condition.getAsBoolean()) {
      if (parks) {
        LockSupport.park();
      }
    }
  }

  private static Threads.Body between(
      Threads.Body ask, Threads.Body hear, Runnable job, Threads.Body answer, Threads.Body learn) {
    Threads.daemon(
        () -> {
          while (true) {
            hear.run();
            job.run();
            answer.run();
          }
        });
    return () -> {
      ask.run();
      learn.run();
    };
  }

  /** A future that waits on its own monitor, as Netty's do. */
  private static final class Promise extends FutureTask<Object> {
    Promise(Runnable job) {
      super(job, null);
    }

    @Override
    protected synchronized void done() {
      notifyAll();
    }

    @Override
    public synchronized Object get() throws InterruptedException {
      while (!isDone()) {
        wait();
      }
      return null;
    }
  }

  private static final class Flag {
    private boolean value;

    synchronized void set(boolean next) {
      value = next;
      notify();
    }

    synchronized void await(boolean wanted) throws InterruptedException {
      while (value != wanted) {
        wait();
      }
    }
  }
}
