package hotprims.workloads;

import static hotprims.workloads.Throughput.job;
import static hotprims.workloads.Workload.nanos;

import hotprims.common.RoundTrips;
import hotprims.common.Threads;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Programs that hand work from thread to thread. A load is parts joined by "+", and a part is
 * KIND:COUNT:TIME, as the cases below read them. The first part is the one that is measured.
 */
final class Loads {
  /** A wait that never spins, so that the price of precision is no part of a load. */
  private static final Trial PAUSE = Trial.receiving();

  private Loads() {}

  static Figures run(String load) throws InterruptedException {
    Throughput all = new Throughput();
    String group = "us";
    for (String part : load.split("\\+")) {
      String[] words = part.split(":");
      add(all, group, words[0], Integer.parseInt(words[1]), nanos(words[2]));
      group = "beside";
    }
    return all.measure();
  }

  private static void add(Throughput all, String group, String kind, int count, long time) {
    switch (kind) {
      case "busy":
        all.add(group, count, () -> job(time)::run);
        break;
      case "fair-lock":
      case "unfair-lock":
        Lock lock = new ReentrantLock(kind.equals("fair-lock"));
        all.add(group, count, () -> locking(lock, job(time)));
        break;
      case "synchronized":
        Object monitor = new Object();
        all.add(group, count, () -> synchronizing(monitor, job(time)));
        break;
      case "clients":
        ExecutorService pool = Executors.newFixedThreadPool(count, Threads::newDaemon);
        all.add(group, count, () -> () -> pool.submit(job(time)).get());
        break;
      case "batches":
        ExecutorService worker = Executors.newSingleThreadExecutor(Threads::newDaemon);
        List<Callable<Object>> batch = Collections.nCopies(count, Executors.callable(job(time)));
        all.add(group, 1, () -> () -> worker.invokeAll(batch));
        break;
      case "stream":
        all.add(group, 1, () -> streaming(new LinkedBlockingQueue<>(count), job(time)));
        break;
      case "array-stream":
        all.add(group, 1, () -> streaming(new ArrayBlockingQueue<>(count), job(time)));
        break;
      case "arrivals":
        all.add(group, 1, () -> arriving(count, time, false));
        break;
      case "awaited-arrivals":
        all.add(group, 1, () -> arriving(count, time, true));
        break;
      case "bursts":
        all.add(group, 1, () -> inBursts(count, time));
        break;
      case "virtual-threads":
        all.add(group, 1, () -> virtualThreads(count, job(time)));
        break;
      case "phased-back-off":
        all.add(group, count, () -> Disrupting.roundTrip(job(time)));
        break;
      case "nio-task":
      case "epoll-task":
        all.add(group, count, () -> NettyLoops.of(kind).awaitedTask(job(time)));
        break;
      case "nio-stream":
      case "epoll-stream":
        all.add(group, 1, () -> NettyLoops.of(kind).streamOfTasks(count, job(time)));
        break;
      case "nio-echo":
      case "epoll-echo":
        NettyLoops.of(kind).startRally(all.addStepsOfAnother(group));
        break;
      case "guava":
        all.add(group, count, () -> Libraries.guavaTimeLimiter(job(time)));
        break;
      case "rx-get":
        all.add(group, count, () -> Libraries.rxBlockingGet(job(time)));
        break;
      case "rx-stream":
        all.add(group, count, () -> Libraries.rxStream(job(time)));
        break;
      case "logback":
        all.add(group, count, () -> Libraries.logbackAsync(job(time)));
        break;
      default:
        all.add(group, count, () -> RoundTrips.of(kind, job(time)));
    }
  }

  /** As much work outside the lock as in it. */
  private static Threads.Body locking(Lock lock, Runnable job) {
    return () -> {
      lock.lock();
      job.run();
      lock.unlock();
      job.run();
    };
  }

  private static Threads.Body synchronizing(Object monitor, Runnable job) {
    return () -> {
      synchronized (monitor) {
        job.run();
      }
      job.run();
    };
  }

  /** The producer takes that long for each item, and the consumer no time. */
  private static Threads.Body streaming(BlockingQueue<Object> queue, Runnable job) {
    Threads.daemon(
        () -> {
          while (true) {
            queue.take();
          }
        });
    return () -> {
      job.run();
      queue.put(job);
    };
  }

  /** Short tasks for a pool of so many threads, at a steady gap. Short gaps are spun. */
  private static Threads.Body arriving(int threads, long gap, boolean isAwaited) {
    ExecutorService pool = Executors.newFixedThreadPool(threads, Threads::newDaemon);
    Runnable job = job(500);
    return () -> {
      long next = System.nanoTime() + gap;
      if (isAwaited) {
        pool.submit(job).get();
      } else {
        pool.execute(job);
      }
      if (gap >= 1_000_000) {
        PAUSE.run(gap);
      }
      HandOff.spinUntil(next);
    };
  }

  /** So many round trips, and then a pause. */
  private static Threads.Body inBursts(int trips, long pause) {
    Threads.Body trip = RoundTrips.of("fixed-pool", job(500));
    return () -> {
      for (int i = 0; i < trips; i++) {
        trip.run();
      }
      PAUSE.run(pause);
    };
  }

  private static Threads.Body virtualThreads(int count, Runnable job) {
    ThreadFactory factory = Threads.virtual();
    return () -> {
      CountDownLatch go = new CountDownLatch(1);
      CountDownLatch done = new CountDownLatch(count);
      for (int i = 0; i < count; i++) {
        Threads.start(
            factory,
            () -> {
              go.await();
              job.run();
              done.countDown();
            });
      }
      go.countDown();
      done.await();
    };
  }
}
