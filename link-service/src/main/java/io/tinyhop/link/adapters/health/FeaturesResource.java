package io.tinyhop.link.adapters.health;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.clicklog.LogPolicy;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** What the installation has set up, so that a client offers nothing that cannot work. */
@Path("/api/features")
@Access(Access.Rule.ACCOUNT)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class FeaturesResource {
  record Features(boolean countries, boolean s3) {}

  private final Features features;

  FeaturesResource(
      @ConfigProperty(name = "tinyhop.country-sources") Optional<String> countrySources,
      @ConfigProperty(name = "tinyhop.country-download") boolean downloadsCountries,
      LogPolicy log) {
    features = new Features(countrySources.isPresent() || downloadsCountries, log.hasRemote());
  }

  @GET
  public Features read() {
    return features;
  }
}
