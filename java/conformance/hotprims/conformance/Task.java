package hotprims.conformance;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** Code on another thread, whose failure becomes the case's. */
final class Task implements AutoCloseable {
  final Thread thread;
  private volatile Throwable thrown;
  private volatile boolean closed;

  interface Step {
    void run(int index) throws Exception;
  }

  Task(Threads.Body body) {
    this(Threads::newDaemon, body, false);
  }

  Task(ThreadFactory factory, Threads.Body body) {
    this(factory, body, false);
  }

  private Task(ThreadFactory factory, Threads.Body body, boolean repeats) {
    thread =
        Threads.start(
            factory,
            () -> {
              Threads.dropPermit();
              try {
                do {
                  body.run();
                } while (repeats && !closed);
              } catch (Throwable e) {
                thrown = e;
              }
            });
  }

  /** Runs the body over and over, until the task is closed. */
  static Task repeating(Threads.Body body) {
    return new Task(Threads::newDaemon, body, true);
  }

  /** A thread that is in the middle of a wait which will not time out. */
  static Task blockedIn(Wait wait) throws Exception {
    return new Task(() -> wait.pause(Case.HOUR)).awaitState(Thread.State.TIMED_WAITING);
  }

  static void inParallel(int threads, Step step) throws Exception {
    List<Task> tasks = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      int index = i;
      tasks.add(new Task(() -> step.run(index)));
    }
    for (Task task : tasks) {
      task.finish();
    }
  }

  Task awaitState(Thread.State state) throws Exception {
    Case.await(thread + " is " + state, () -> thread.getState() == state);
    return this;
  }

  /** Waits for the end, and gives what the code threw, or null. */
  Throwable outcome() throws InterruptedException {
    thread.join();
    return thrown;
  }

  void finish() throws InterruptedException {
    if (outcome() != null) {
      throw new AssertionError(thrown.toString(), thrown);
    }
  }

  /** Ends it by an interrupt. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      if (!(outcome() instanceof InterruptedException)) {
        finish();
      }
    } catch (InterruptedException e) {
      throw new AssertionError("the case was interrupted", e);
    }
  }
}
