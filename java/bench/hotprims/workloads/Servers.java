package hotprims.workloads;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.AbstractHandler;
import org.eclipse.jetty.util.log.Log;
import org.eclipse.jetty.util.log.StdErrLog;

/** A server for {@link Clients} in another process. */
final class Servers {
  private Servers() {}

  /** Serves until its input ends. The kind is jetty, nio or epoll. */
  static Figures serve(String kind) throws Exception {
    int port = kind.equals("jetty") ? startJetty() : NettyLoops.of(kind).startEchoServer();
    System.out.println("serving " + port + " " + new File("/proc/self/task").getCanonicalPath());
    System.in.read();
    return new Figures();
  }

  private static int startJetty() throws Exception {
    Log.setLog(new StdErrLog()); // Logback would log each request.
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    server.setHandler(
        new AbstractHandler() {
          @Override
          public void handle(
              String target, Request base, HttpServletRequest request, HttpServletResponse response)
              throws IOException {
            response.getOutputStream().print("Hello");
            base.setHandled(true);
          }
        });
    server.start();
    return server.getURI().getPort();
  }
}
