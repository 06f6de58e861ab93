package io.tinyhop.link.adapters.health;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.link.core.LinkLookups;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.bson.types.ObjectId;

/** Up when the API can reach MongoDB, and otherwise a 503 like any other call. */
@Path("/api/health")
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class HealthResource {
  record Health(String status) {}

  private final LinkLookups links;

  HealthResource(LinkLookups links) {
    this.links = links;
  }

  @GET
  public Health health() {
    var _ = links.anyOwnedBy(new ObjectId());
    return new Health("UP");
  }
}
