package hotprims.workloads;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import hotprims.common.Threads;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;

/** Netty, unmodified, on one of its two transports. */
enum NettyLoops {
  NIO,
  EPOLL;

  private static final int MESSAGE_BYTES = 64;

  static {
    // Logback would print all of its debugging.
    InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
  }

  @ChannelHandler.Sharable
  private static class Echo extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      context.writeAndFlush(message);
    }
  }

  /** From a name that starts with the transport's. */
  static NettyLoops of(String name) {
    return name.startsWith("epoll") ? EPOLL : NIO;
  }

  Threads.Body awaitedTask(Runnable job) {
    EventLoop loop = oneLoop().next();
    return () -> loop.submit(job).get();
  }

  /** So many tasks, each of which takes the job's time to make, and of which one is awaited. */
  Threads.Body streamOfTasks(int count, Runnable job) {
    EventLoop loop = oneLoop().next();
    return () -> {
      Future<?> last = null;
      for (int i = 0; i < count; i++) {
        job.run();
        last = loop.submit(() -> {});
      }
      last.get();
    };
  }

  /** Gives its port. */
  int startEchoServer() {
    ServerBootstrap server = new ServerBootstrap().group(oneLoop()).childHandler(new Echo());
    server.channel(this == NIO ? NioServerSocketChannel.class : EpollServerSocketChannel.class);
    ChannelFuture bound = server.bind(InetAddress.getLoopbackAddress(), 0).syncUninterruptibly();
    return ((InetSocketAddress) bound.channel().localAddress()).getPort();
  }

  /** One message goes to and fro between two loops. `onReply` runs each time that it is back. */
  void startRally(Runnable onReply) {
    Echo counting =
        new Echo() {
          @Override
          public void channelActive(ChannelHandlerContext context) {
            ByteBuf message = context.alloc().directBuffer().writeZero(MESSAGE_BYTES);
            context.writeAndFlush(message);
          }

          @Override
          public void channelRead(ChannelHandlerContext context, Object message) {
            onReply.run();
            super.channelRead(context, message);
          }
        };
    Bootstrap client = new Bootstrap().group(oneLoop()).handler(counting);
    client.channel(this == NIO ? NioSocketChannel.class : EpollSocketChannel.class);
    client.connect(InetAddress.getLoopbackAddress(), startEchoServer()).syncUninterruptibly();
  }

  /** How late a task at a fixed rate starts, in the last third of so many runs. */
  Figures timerLateness(long period, int runs) throws InterruptedException {
    long[] starts = new long[runs];
    CountDownLatch left = new CountDownLatch(runs);
    Runnable tick =
        () -> {
          long now = System.nanoTime();
          if (left.getCount() > 0) {
            starts[runs - (int) left.getCount()] = now;
            left.countDown();
          }
        };
    ScheduledFuture<?> timer =
        oneLoop().next().scheduleAtFixedRate(tick, 200_000_000, period, NANOSECONDS);
    long first = Long.MIN_VALUE;
    for (int i = 0; i < 10_000; i++) {
      first = Math.max(first, System.nanoTime() + timer.getDelay(NANOSECONDS));
    }
    Figures.cpuNanos();
    int measured = runs / 3;
    Thread.sleep((first + (runs - measured) * period - System.nanoTime()) / 1_000_000);
    long cpu = -Figures.cpuNanos();
    left.await();
    cpu += Figures.cpuNanos();

    long[] lateness = new long[measured];
    for (int i = runs - measured; i < runs; i++) {
      lateness[runs - 1 - i] = starts[i] - (first + i * period);
    }
    return Figures.of(lateness).and("cpu", cpu / 1e3 / measured);
  }

  private EventLoopGroup oneLoop() {
    return this == NIO ? new NioEventLoopGroup(1) : new EpollEventLoopGroup(1);
  }
}
