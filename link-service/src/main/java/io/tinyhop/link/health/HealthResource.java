package io.tinyhop.link.health;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Links;
import io.tinyhop.rest.Access;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

/** Up when the API can reach MongoDB, and otherwise a 503 like any other call. */
@Path("/api/health")
@Access(Access.Rule.ANYONE)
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
