package io.tinyhop.expiry.certificates;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.mongodb.MongoException;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.domains.Domains;
import io.tinyhop.domains.certificates.Certificates;
import io.tinyhop.domains.certificates.Certificates.Certificate;
import io.tinyhop.domains.certificates.Certificates.Issued;
import io.tinyhop.domains.certificates.Challenges;
import io.tinyhop.service.background.OutlastsOutages;
import io.tinyhop.stores.Leases;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.shredzone.acme4j.exception.AcmeException;
import org.shredzone.acme4j.exception.AcmeNetworkException;
import org.shredzone.acme4j.exception.AcmeRateLimitedException;

/**
 * Keeps a certificate for the base URL's host and each domain, in whichever replica has the lease.
 */
@Singleton
class CertificateKeeper {

  private static final Logger LOG = Logger.getLogger(CertificateKeeper.class);
  private static final Duration LEASE = Duration.ofSeconds(20);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(6);
  private static final int MOST_AT_ONCE = 8;

  private final Set<String> underWay = ConcurrentHashMap.newKeySet();
  private final AtomicInteger failing = new AtomicInteger();
  private final AcmeSettings settings;
  private final Authority authority;
  private final Certificates certificates;
  private final Domains domains;
  private final Leases leases;
  private final MeterRegistry metrics;
  private final URI baseUrl;

  CertificateKeeper(
      AcmeSettings settings,
      Authority authority,
      Certificates certificates,
      Domains domains,
      Leases leases,
      MeterRegistry metrics,
      @ConfigProperty(name = "tinyhop.base-url") URI baseUrl) {
    this.settings = settings;
    this.authority = authority;
    this.certificates = certificates;
    this.domains = domains;
    this.leases = leases;
    this.metrics = metrics;
    this.baseUrl = baseUrl;
  }

  void start(@Observes StartupEvent event) {
    metrics.gauge("tinyhop.certificates.failing", failing);
  }

  @Scheduled(every = "3s", concurrentExecution = SKIP)
  @OutlastsOutages
  void keep() {
    if (settings.email().isEmpty()) {
      return;
    }
    // Read first: an order that ends after the records are read would look as if it were still due.
    Set<String> busy = Set.copyOf(underWay);
    Map<String, Certificate> known =
        certificates.listAll().stream()
            .collect(Collectors.toMap(Certificate::host, Function.identity()));
    failing.set((int) known.values().stream().filter(record -> record.problem() != null).count());
    // An order that nobody answers, as at a first start, would cost minutes and count against a
    // limit.
    if (!leases.isHeld(Challenges.ANSWERING) || !leases.hold("certificates", LEASE)) {
      return;
    }
    Set<String> hosts = hosts();
    if (!hosts.containsAll(known.keySet())) {
      certificates.keepOnly(hosts);
    }
    hosts.stream()
        .filter(host -> !busy.contains(host))
        .map(host -> known.getOrDefault(host, Certificate.none(host)))
        .filter(this::isDue)
        .sorted(Comparator.comparing(Certificate::lastTry))
        .limit(MOST_AT_ONCE - busy.size())
        .forEach(this::begin);
  }

  private Set<String> hosts() {
    Stream<String> recorded =
        domains.listAll().stream()
            .map(
                domain ->
                    domain.name().equals(Domains.DEFAULT) && domain.baseUrl() != null
                        ? URI.create(domain.baseUrl()).getHost()
                        : domain.name());
    return Stream.concat(recorded, Stream.ofNullable(baseUrl.getHost()))
        .filter(host -> host != null && !host.equals(Domains.DEFAULT))
        .map(host -> host.toLowerCase(Locale.ROOT))
        .collect(Collectors.toSet());
  }

  private boolean isDue(Certificate record) {
    Instant now = Instant.now();
    Issued issued = record.issued();
    return !record.nextTry().isAfter(now)
        && (issued == null
            || issued.isDueAt(now)
            || !issued.authority().equals(settings.directory().toString()));
  }

  private void begin(Certificate record) {
    // Written before asking, so that a process which keeps dying keeps to the pauses too.
    certificates.persistOrUpdate(
        postponed(
            record,
            record.problem(),
            record.failures(),
            pauseAfter(settings.retry(), record.failures())));
    underWay.add(record.host());
    Thread.startVirtualThread(
        () -> {
          try {
            certificates.persistOrUpdate(order(record));
          } catch (MongoException | InterruptedException e) {
            LOG.warnf("The order for %s was broken off: %s", record.host(), e.toString());
          } finally {
            underWay.remove(record.host());
          }
        });
  }

  private Certificate order(Certificate record) throws InterruptedException {
    try {
      Issued issued = authority.issue(record.host());
      LOG.infof("%s has %s", record.host(), issued);
      return new Certificate(record.host(), issued, null, 0, Instant.now(), Instant.now());
    } catch (AcmeNetworkException e) {
      // What never reached the authority counts against none of its limits.
      return failed(
          record,
          "The authority at " + settings.directory() + " cannot be reached: " + e.getCause(),
          record.failures(),
          settings.retry().dividedBy(5));
    } catch (AcmeException | IOException | RuntimeException e) {
      Duration pause = pauseAfter(settings.retry(), record.failures());
      if (e instanceof AcmeRateLimitedException limit) {
        pause =
            limit
                .getRetryAfter()
                .map(time -> Duration.between(Instant.now(), time))
                .filter(Duration::isPositive)
                .orElse(Duration.ZERO)
                .plus(pause);
      }
      return failed(
          record, Objects.toString(e.getMessage(), e.toString()), record.failures() + 1, pause);
    }
  }

  /** From five minutes, that is four tries in the first hour. Let's Encrypt allows five. */
  static Duration pauseAfter(Duration first, int earlierFailures) {
    Duration doubled = first.multipliedBy(1L << Math.min(earlierFailures, 20));
    return doubled.compareTo(LONGEST_PAUSE) < 0 ? doubled : LONGEST_PAUSE;
  }

  private static Certificate failed(
      Certificate record, String problem, int failures, Duration pause) {
    LOG.warnf("No certificate was issued for %s: %s", record.host(), problem);
    return postponed(record, problem, failures, pause);
  }

  private static Certificate postponed(
      Certificate record, @Nullable String problem, int failures, Duration pause) {
    Instant now = Instant.now();
    return new Certificate(record.host(), record.issued(), problem, failures, now, now.plus(pause));
  }
}
