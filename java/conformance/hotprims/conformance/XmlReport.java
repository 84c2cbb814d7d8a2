package hotprims.conformance;

import java.io.OutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.junit.runner.Description;
import org.junit.runner.Result;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** A run in the JUnit XML format that CI servers read. */
final class XmlReport extends RunListener {
  private final Document document;
  private final Element suite;
  private Element current;
  private long start;

  XmlReport() throws ParserConfigurationException {
    document = DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
    suite = (Element) document.appendChild(document.createElement("testsuite"));
    current = suite;
  }

  @Override
  public void testStarted(Description test) {
    current = (Element) suite.appendChild(document.createElement("testcase"));
    current.setAttribute("classname", test.getClassName());
    current.setAttribute("name", test.getMethodName());
    start = System.currentTimeMillis();
  }

  @Override
  public void testFailure(Failure failure) {
    add("failure", failure).setTextContent(printable(failure.getTrace()));
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    add("skipped", failure);
  }

  @Override
  public void testFinished(Description test) {
    current.setAttribute("time", String.valueOf((System.currentTimeMillis() - start) / 1e3));
  }

  void write(String name, Result result, OutputStream out) throws TransformerException {
    suite.setAttribute("name", name);
    suite.setAttribute("tests", String.valueOf(result.getRunCount()));
    suite.setAttribute("failures", String.valueOf(result.getFailureCount()));
    suite.setAttribute("skipped", String.valueOf(result.getAssumptionFailureCount()));
    suite.setAttribute("time", String.valueOf(result.getRunTime() / 1e3));
    Transformer transformer = TransformerFactory.newInstance().newTransformer();
    transformer.setOutputProperty(OutputKeys.INDENT, "yes");
    transformer.transform(new DOMSource(document), new StreamResult(out));
  }

  private Element add(String kind, Failure failure) {
    Element element = (Element) current.appendChild(document.createElement(kind));
    element.setAttribute("message", printable(String.valueOf(failure.getMessage())));
    return element;
  }

  /** XML cannot hold most control characters, even escaped. */
  private static String printable(String text) {
    return text.replaceAll("[\\p{Cntrl}&&[^\t\n]]", "?");
  }
}
