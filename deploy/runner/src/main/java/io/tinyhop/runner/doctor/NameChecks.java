package io.tinyhop.runner.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.runner.Stack;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;

/** Whether each short domain leads here, and has a certificate. */
record NameChecks(Stack stack, Findings findings) {

  void dns(String host) {
    try {
      List<String> elsewhere = new ArrayList<>();
      for (InetAddress address : InetAddress.getAllByName(host)) {
        if (NetworkInterface.getByInetAddress(address) == null) {
          elsewhere.add(address.getHostAddress());
        }
      }
      if (elsewhere.isEmpty()) {
        findings.fine("DNS", host + " leads here.");
      } else {
        findings.note(
            "DNS",
            host
                + " leads to "
                + String.join(", ", elsewhere)
                + ", which is not this machine. Unless that passes requests on to it, change the record.");
      }
    } catch (IOException e) {
      findings.fault("DNS", host + " has no address. Give it an A record for this server.");
    }
  }

  void automaticCertificate(String host, List<Document> certificates) {
    Document record =
        certificates.stream()
            .filter(known -> host.equals(known.get("_id")))
            .findFirst()
            .orElseGet(Document::new);
    Document issued = record.get("issued", Document.class);
    if (record.get("problem") != null) {
      findings.fault(
          "certificate",
          "%s: %s. Point the name here and open port 80. The next try is at %s."
              .formatted(host, record.get("problem"), record.getDate("nextTry").toInstant()));
    } else if (issued == null) {
      findings.note("certificate", host + " has none yet. Look again in a minute.");
    } else {
      expiry(
          host,
          issued.getDate("notAfter").toInstant(),
          Duration.ZERO,
          "See ./tinyhop logs expiry-job.");
    }
  }

  void ownCertificate() {
    String pem = stack.setting("TINYHOP_TLS_CERTIFICATE", "");
    if (!pem.isEmpty()) {
      try {
        var certificate =
            (X509Certificate)
                CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8)));
        // Beside automatic ones it only stands in, and may be left to run out.
        if (stack.setting("TINYHOP_ACME_EMAIL", "").isEmpty()) {
          expiry(
              "Your own",
              certificate.getNotAfter().toInstant(),
              Duration.ofDays(14),
              "Replace its files, and restart Tinyhop.");
        }
      } catch (CertificateException e) {
        findings.fault("certificate", "TINYHOP_TLS_CERTIFICATE_FILE must be a chain in PEM.");
      }
    }
  }

  private void expiry(String whose, Instant end, Duration margin, String advice) {
    if (end.minus(margin).isBefore(Instant.now())) {
      findings.fault("certificate", whose + " is valid only until " + end + ". " + advice);
    } else {
      findings.fine("certificate", whose + " is valid until " + end + ".");
    }
  }
}
