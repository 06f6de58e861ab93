package io.tinyhop.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tinyhop.client.Parallel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Visits that each open a TLS connection, make one request, and close it. */
final class TlsVisits {
  static final String HOST = "hop.example";

  private final PacedVisits visits;
  private final int atOnce;
  private final SSLSocketFactory sockets;
  private final SSLParameters parameters =
      new SSLParameters(new String[] {"TLS_AES_128_GCM_SHA256"}, new String[] {"TLSv1.3"});
  private final AtomicLong begun = new AtomicLong();
  private final AtomicLong redirected = new AtomicLong();
  private final AtomicLong certificatesShown = new AtomicLong();
  private final AtomicReference<@Nullable IOException> firstFailure = new AtomicReference<>();

  TlsVisits(PacedVisits visits, int atOnce) {
    this.atOnce = atOnce;
    this.visits = visits;
    parameters.setServerNames(List.of(new SNIHostName(HOST)));
    try {
      SSLContext context = SSLContext.getInstance("TLSv1.3");
      context.init(null, new TrustManager[] {new CertificateCount()}, null);
      sockets = context.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** At full speed. Returns the visits that were redirected. */
  long run(int port, Duration length) {
    long before = redirected.get();
    long end = System.nanoTime() + length.toNanos();
    Parallel.map(
        atOnce,
        atOnce,
        _ -> {
          while (System.nanoTime() < end) {
            visit(port, begun.getAndIncrement());
          }
          return true;
        });
    return redirected.get() - before;
  }

  void reportTo(Report report) {
    IOException failure = firstFailure.get();
    if (failure != null) {
      report.figure("first failure", "%s", failure);
    }
    report.require("every visit redirected", redirected.get() == begun.get());
    // A resumed session shows no certificate.
    report.require("every handshake was a full one", certificatesShown.get() == begun.get());
  }

  private void visit(int port, long number) {
    // Java resumes a session by the name that it has for the server, so each visit gives another.
    try (var plain = new Socket(InetAddress.getLoopbackAddress(), port);
        var socket = (SSLSocket) sockets.createSocket(plain, "server-" + number, port, true)) {
      plain.setTcpNoDelay(true);
      socket.setSoTimeout(10_000);
      socket.setSSLParameters(parameters);
      socket.getOutputStream().write(visits.lastRequestOf(number));
      if (new String(socket.getInputStream().readAllBytes(), ISO_8859_1)
          .startsWith("HTTP/1.1 302")) {
        redirected.incrementAndGet();
      }
    } catch (IOException e) {
      firstFailure.compareAndSet(null, e);
    }
  }

  /** Trusts any server: the visits go only to those that the benchmark has started. */
  private final class CertificateCount implements X509TrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) {
      certificatesShown.incrementAndGet();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      throw new CertificateException("This is a client");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
