package hotprims.workloads;

import hotprims.common.Build;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.AbstractHandler;
import org.eclipse.jetty.util.log.Log;
import org.eclipse.jetty.util.log.StdErrLog;

/** A server for {@link Clients} in another process. */
final class Servers {
  private static final class Hello extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    public void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
      response.getOutputStream().print("Hello");
    }
  }

  private Servers() {}

  /** Serves until its input ends. The kind is jetty, tomcat, nio or epoll. */
  static Figures serve(String kind) throws Exception {
    String threads = new File("/proc/self/task").getCanonicalPath();
    System.out.println("serving " + start(kind) + " " + threads);
    System.in.read();
    return new Figures();
  }

  /** Gives its port. */
  private static int start(String kind) throws Exception {
    switch (kind) {
      case "jetty":
        return startJetty();
      case "tomcat":
        return startTomcat();
      default:
        return NettyLoops.of(kind).startEchoServer();
    }
  }

  private static int startTomcat() throws Exception {
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(Files.createDirectories(Build.JAR.resolveSibling("tomcat")).toString());
    tomcat.setPort(0);
    Connector connector = tomcat.getConnector();
    connector.setProperty("address", InetAddress.getLoopbackAddress().getHostAddress());
    connector.setProperty("maxKeepAliveRequests", "-1");
    connector.setProperty("keepAliveTimeout", "-1");
    Tomcat.addServlet(tomcat.addContext("", null), "hello", new Hello()).addMapping("/");
    tomcat.start();
    return connector.getLocalPort();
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
