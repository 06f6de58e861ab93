package io.tinyhop.link.health;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Links;
import io.tinyhop.rest.Access;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** Up when the API can reach MongoDB, and otherwise a 503 like any other call. */
@Path("/api/health")
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class HealthResource {
  record Health(String status) {}

  private final Links links;

  HealthResource(Links links) {
    this.links = links;
  }

  @GET
  public Health health() {
    links.findById(LinkKeys.of(""));
    return new Health("UP");
  }
}
