package io.tinyhop.link.adapters.domains;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.domains.Brand;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.DomainFiles;
import io.tinyhop.domains.Domains;
import io.tinyhop.domains.pages.VisitorPages;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The brand of the sign-in page under this host name. */
@Path("/api/brand")
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class BrandResource {
  /** {@code accents} are for a light and for a dark page. */
  record Shown(@Nullable Brand brand, @Nullable String logo, List<String> accents) {}

  private final LinkAddresses addresses;
  private final DomainFiles files;

  BrandResource(LinkAddresses addresses, DomainFiles files) {
    this.addresses = addresses;
    this.files = files;
  }

  @GET
  public Shown read(HttpServerRequest http) {
    Domains.Domain domain = addresses.brandedAt(http.getHeader("Host"));
    Brand brand = domain.brand();
    return brand == null
        ? new Shown(null, null, List.of())
        : new Shown(
            brand,
            files.of(domain.name()).contains(DomainFile.LOGO) ? VisitorPages.LOGO_PATH : null,
            List.of(brand.accentOnLight(), brand.accentOnDark()));
  }
}
