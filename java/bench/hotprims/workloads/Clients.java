package hotprims.workloads;

import static java.nio.charset.StandardCharsets.US_ASCII;

import hotprims.common.Child;
import hotprims.common.Samples;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Connections to one of {@link Servers}, which the calling thread keeps busy. */
public final class Clients implements Closeable {
  private static final Pattern SERVING = Pattern.compile("serving (\\d+) (.*)\n");
  private static final byte[] REQUEST =
      "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(US_ASCII);
  private static final int MOST_SAMPLES = 20_000;

  private final File serverThreads;
  private final Selector selector = Selector.open();
  private final Queue<Connection> idle = new ArrayDeque<>();
  private final ByteBuffer request = ByteBuffer.allocateDirect(REQUEST.length).put(REQUEST);
  private final ByteBuffer reply = ByteBuffer.allocateDirect(1024);
  private final Random random = new Random(1);
  private final long[] samples = new long[MOST_SAMPLES];
  private int replies;

  private static final class Connection {
    SocketChannel channel;
    long sentAt;
  }

  public Clients(Child server, int connections) throws IOException, InterruptedException {
    Matcher serving = SERVING.matcher("");
    for (int tries = 0; !serving.reset(server.out()).find(); tries++) {
      if (tries == 300) {
        throw new IOException("the server has not started: " + server.finish(1));
      }
      Thread.sleep(100);
    }
    serverThreads = new File(serving.group(2));
    InetSocketAddress address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(serving.group(1)));
    for (int i = 0; i < connections; i++) {
      Connection next = new Connection();
      next.channel = SocketChannel.open(address);
      next.channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      send(next);
      next.channel.read(reply); // so that the server's backlog cannot overflow
      reply.clear();
      next.channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, next);
      idle.add(next);
    }
  }

  /**
   * Runs for twice `time`, and measures the second half. With a gap of zero, a connection sends
   * again as soon as it has its reply. Otherwise requests come at random with that mean gap, and
   * this thread spins, so that their times are the server's alone.
   */
  public Figures measure(long gap, long time) throws IOException {
    run(gap, time);
    long cpu = -serverCpuNanos();
    run(gap, time);
    cpu += serverCpuNanos();
    Figures figures = Figures.of(Arrays.copyOf(samples, Math.min(replies, MOST_SAMPLES)));
    Samples sorted = Samples.ofNanosAsMicros(figures.samples);
    figures.and("us", time / 1e3 / replies).and("cpu", cpu / 1e3 / replies);
    return figures.and("median", sorted.median()).and("tail", sorted.percentile(99));
  }

  public long serverCpuNanos() {
    return Figures.cpuNanosOfAll(serverThreads);
  }

  @Override
  public void close() throws IOException {
    for (SelectionKey key : selector.keys()) {
      key.channel().close();
    }
    selector.close();
  }

  private void run(long gap, long time) throws IOException {
    replies = 0;
    long due = System.nanoTime();
    long end = due + time;
    while (System.nanoTime() < end || idle.size() < selector.keys().size()) {
      for (long now; !idle.isEmpty() && (now = System.nanoTime()) >= due && now < end; ) {
        send(idle.remove());
        due += (long) (-gap * Math.log(1 - random.nextDouble()));
      }
      if (gap == 0 && idle.size() < selector.keys().size()) {
        selector.select();
      } else {
        selector.selectNow();
      }
      for (SelectionKey key : selector.selectedKeys()) {
        receive((Connection) key.attachment());
      }
      selector.selectedKeys().clear();
    }
  }

  private void send(Connection connection) throws IOException {
    request.rewind();
    connection.sentAt = System.nanoTime();
    connection.channel.write(request);
  }

  /** Each server writes its reply in one piece. */
  private void receive(Connection connection) throws IOException {
    reply.clear();
    if (connection.channel.read(reply) <= 0) {
      throw new IOException("the server has closed a connection");
    }
    samples[replies++ % MOST_SAMPLES] = System.nanoTime() - connection.sentAt;
    idle.add(connection);
  }
}
