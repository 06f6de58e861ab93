package io.tinyhop.link.adapters.domains;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.link.adapters.certificates.CertificateView;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/domains")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class AdminDomainsResource {

  private final DomainSetup setup;

  AdminDomainsResource(DomainSetup setup) {
    this.setup = setup;
  }

  @GET
  public Page<DomainView> list() {
    return new Page<>(setup.all(), null);
  }

  @PUT
  @Path("/{host}")
  @Consumes(MediaType.APPLICATION_JSON)
  public DomainView put(
      @RestPath String host,
      @RestHeader("If-None-Match") @Nullable String ifNoneMatch,
      @NotNull DomainRequest request)
      throws InterruptedException {
    return setup.put(host, request, "*".equals(ifNoneMatch));
  }

  @DELETE
  @Path("/{host}")
  public void delete(@RestPath String host) throws InterruptedException {
    setup.remove(host);
  }

  @POST
  @Path("/{host}/certificate")
  public CertificateView retryCertificate(
      @RestPath String host, @RestQuery @Nullable String renew) {
    return setup.retryCertificate(host, Parameters.flag("renew", renew));
  }
}
