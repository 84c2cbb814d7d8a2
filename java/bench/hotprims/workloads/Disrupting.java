package hotprims.workloads;

import com.lmax.disruptor.EventHandler;
import com.lmax.disruptor.PhasedBackoffWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.SequenceBarrier;
import com.lmax.disruptor.SleepingWaitStrategy;
import com.lmax.disruptor.WaitStrategy;
import com.lmax.disruptor.YieldingWaitStrategy;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import hotprims.common.Threads;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** The LMAX Disruptor, as it ships, with a consumer that yields or that backs off to a park. */
final class Disrupting {
  private static final long RUN_NANOS = 800_000_000;

  private Disrupting() {}

  /** The time from publishing a message to its handler, with messages this far apart. */
  static Figures delivery(String strategy, long gapNanos) {
    long[] delays = new long[(int) (RUN_NANOS / gapNanos)];
    Disruptor<long[]> disruptor =
        new Disruptor<>(
            () -> new long[1],
            1 << 16,
            Threads::newDaemon,
            ProducerType.SINGLE,
            strategy.equals("yielding") ? new YieldingWaitStrategy() : new SleepingWaitStrategy());
    consumeWith(
        disruptor, (sentAt, number, last) -> delays[(int) number] = System.nanoTime() - sentAt[0]);
    RingBuffer<long[]> ring = disruptor.start();

    for (int i = 0; i < delays.length; i++) {
      HandOff.spinUntil(System.nanoTime() + gapNanos);
      long number = ring.next();
      ring.get(number)[0] = System.nanoTime();
      ring.publish(number);
    }
    disruptor.shutdown();
    long[] warm = Arrays.copyOfRange(delays, delays.length / 2, delays.length);
    return new Figures().and("us", Figures.medianMicros(warm));
  }

  /** The best that it offers for a thread that cannot spin for ever: spin, yield and then block. */
  static Threads.Body roundTrip(Runnable job) {
    Disruptor<long[]> disruptor =
        new Disruptor<>(() -> new long[1], 64, Threads::newDaemon, ProducerType.SINGLE, phased());
    RingBuffer<long[]> back = RingBuffer.createSingleProducer(() -> new long[1], 64, phased());
    SequenceBarrier answers = back.newBarrier();
    consumeWith(
        disruptor,
        (event, number, last) -> {
          job.run();
          back.publish(back.next());
        });
    RingBuffer<long[]> there = disruptor.start();
    return () -> {
      long number = there.next();
      there.publish(number);
      while (answers.waitFor(number) < number) {
        continue;
      }
    };
  }

  private static WaitStrategy phased() {
    return PhasedBackoffWaitStrategy.withLiteLock(10, 10, TimeUnit.MICROSECONDS);
  }

  private static void consumeWith(Disruptor<long[]> disruptor, EventHandler<long[]> handler) {
    disruptor.handleEventsWith(handler);
  }
}
