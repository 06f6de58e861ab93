package io.tinyhop.link.adapters.certificates;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.tinyhop.domains.certificates.Certificates;
import io.tinyhop.domains.certificates.Certificates.Certificate;
import io.tinyhop.domains.certificates.Challenges;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.stores.Leases;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Tells admins how each domain's certificate stands. */
@Singleton
public class CertificateStates {

  /** An admin who keeps asking stays within Let's Encrypt's five failures an hour. */
  private static final Duration LEAST_PAUSE = Duration.ofMinutes(15);

  private final Certificates certificates;
  private final Optional<String> acmeEmail;
  private final Leases leases;

  CertificateStates(
      Certificates certificates,
      @ConfigProperty(name = "tinyhop.acme-email") Optional<String> acmeEmail,
      Leases leases) {
    this.leases = leases;
    this.certificates = certificates;
    this.acmeEmail = acmeEmail;
  }

  public CertificateView of(String host) {
    if (acmeEmail.isEmpty()) {
      return new CertificateView("off", null, null, null);
    }
    Certificate record = recordOf(host);
    Certificates.Issued issued = record.issued();
    boolean hasFailed = record.problem() != null;
    String state =
        issued != null && issued.notAfter().isAfter(Instant.now())
            ? "valid"
            : hasFailed ? "failed" : "pending";
    return new CertificateView(
        state,
        issued == null ? null : issued.notAfter(),
        record.problem(),
        hasFailed ? record.nextTry() : null);
  }

  public CertificateView trySoon(String host, boolean evenIfValid) {
    if (evenIfValid) {
      certificates.askForRenewal(host);
    }
    certificates.tryBy(host, recordOf(host).lastTry().plus(LEAST_PAUSE));
    return of(host);
  }

  private Certificate recordOf(String host) {
    return certificates.findByIdOptional(host).orElse(Certificate.none(host));
  }

  @Scheduled(every = "3s", delayed = "2s", concurrentExecution = SKIP)
  @OutlastsOutages
  void showThatChallengesAreAnswered() {
    if (acmeEmail.isPresent()) {
      leases.hold(Challenges.ANSWERING, "link-service", Duration.ofSeconds(7));
    }
  }
}
