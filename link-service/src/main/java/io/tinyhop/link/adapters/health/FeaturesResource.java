package io.tinyhop.link.adapters.health;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.clicklog.LogPolicy;
import io.tinyhop.domains.Domains;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.domains.DomainDirectory;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** What the installation has set up, so that a client offers nothing that cannot work. */
@Path("/api/features")
@Access(Access.Rule.ACCOUNT)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class FeaturesResource {
  record Features(boolean countries, boolean s3, List<String> staffDomains) {}

  private final boolean hasCountries;
  private final LogPolicy log;
  private final DomainDirectory domains;
  private final LinkAddresses addresses;

  FeaturesResource(
      @ConfigProperty(name = "tinyhop.country-sources") Optional<String> countrySources,
      @ConfigProperty(name = "tinyhop.country-download") boolean downloadsCountries,
      LogPolicy log,
      DomainDirectory domains,
      LinkAddresses addresses) {
    this.hasCountries = countrySources.isPresent() || downloadsCountries;
    this.log = log;
    this.domains = domains;
    this.addresses = addresses;
  }

  @GET
  public Features read() {
    return new Features(
        hasCountries,
        log.hasRemote(),
        domains.table().all().stream()
            .filter(Domains.Domain::isForStaff)
            .map(domain -> addresses.hostOf(domain.name()))
            .toList());
  }
}
