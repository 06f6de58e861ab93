package io.tinyhop.link.adapters.audit;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;

@Path("/api/admin/audit")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class AdminAuditResource {
  private final AuditViews views;

  AdminAuditResource(AuditViews views) {
    this.views = views;
  }

  @GET
  @Produces({MediaType.APPLICATION_JSON, "text/csv"})
  public Response list(@BeanParam AuditParameters asked) {
    return views.replyTo(asked, Optional.empty());
  }
}
