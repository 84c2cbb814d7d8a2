package hotprims.workloads;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.FileAppender;
import com.google.common.util.concurrent.SimpleTimeLimiter;
import com.google.common.util.concurrent.TimeLimiter;
import hotprims.common.Threads;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Single;
import io.reactivex.rxjava3.schedulers.Schedulers;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Other people's libraries, used as their manuals show. Each gives one step of a program. */
final class Libraries {
  private Libraries() {}

  static Threads.Body guavaTimeLimiter(Runnable job) {
    TimeLimiter limiter = SimpleTimeLimiter.create(Executors.newCachedThreadPool(Threads::newDaemon));
    return () -> limiter.runWithTimeout(job, 10, TimeUnit.SECONDS);
  }

  static Threads.Body rxBlockingGet(Runnable job) {
    Single<Object> call = Single.fromCallable(Executors.callable(job, (Object) job));
    return call.subscribeOn(Schedulers.single())::blockingGet;
  }

  /** A thousand items, each of which takes the job's time, go to another thread. */
  static Threads.Body rxStream(Runnable job) {
    Flowable<Integer> items = Flowable.range(0, 1000).doOnNext(item -> job.run());
    return items.subscribeOn(Schedulers.single()).observeOn(Schedulers.computation())::blockingLast;
  }

  static Threads.Body logbackAsync(Runnable job) {
    LoggerContext context = new LoggerContext();
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(context);
    encoder.setPattern("%d %level %logger %msg%n");
    encoder.start();
    FileAppender<ILoggingEvent> file = new FileAppender<>();
    file.setContext(context);
    file.setFile("/dev/null");
    file.setEncoder(encoder);
    file.start();
    AsyncAppender async = new AsyncAppender();
    async.setContext(context);
    async.setDiscardingThreshold(0);
    async.addAppender(file);
    async.start();

    Logger logger = context.getLogger("service");
    logger.addAppender(async);
    return () -> {
      job.run();
      logger.info("served {}", job);
    };
  }
}
