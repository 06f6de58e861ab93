package io.tinyhop.link.parts.addresses;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.runtime.Quarkus;
import io.quarkus.scheduler.Scheduled;
import io.tinyhop.domains.Domains;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Links;
import io.tinyhop.links.domains.DomainDirectory;
import io.tinyhop.links.domains.DomainTable;
import io.tinyhop.service.background.OutlastsOutages;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/**
 * Records the base URL, so that its links keep their address if it later moves to an added domain.
 * Stops the service when that has happened with nothing on record.
 */
@Readiness
@Singleton
class BaseUrlRecord implements HealthCheck {
  private static final Logger LOG = Logger.getLogger(BaseUrlRecord.class);

  private final Domains domains;
  private final DomainDirectory directory;
  private final LinkAddresses addresses;
  private final Links links;
  private volatile boolean settled;

  BaseUrlRecord(Domains domains, DomainDirectory directory, LinkAddresses addresses, Links links) {
    this.domains = domains;
    this.directory = directory;
    this.addresses = addresses;
    this.links = links;
  }

  @Scheduled(every = "1s", concurrentExecution = SKIP)
  @OutlastsOutages
  void settle() {
    if (settled) {
      return;
    }
    DomainTable table = directory.read();
    if (!table.has(addresses.baseHost())) {
      domains.setBaseUrl(LinkKeys.DEFAULT_DOMAIN, addresses.baseUrl());
    } else if (table.standard().baseUrl() == null && links.on(LinkKeys.DEFAULT_DOMAIN).any()) {
      LOG.fatalf(
          "TINYHOP_BASE_URL names %s, which was added as a domain, and the address of the former default domain's links is not on record. Start once with the former TINYHOP_BASE_URL, then change it again.",
          addresses.baseHost());
      Quarkus.asyncExit(1);
      return;
    }
    settled = true;
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("base URL").status(settled).build();
  }
}
