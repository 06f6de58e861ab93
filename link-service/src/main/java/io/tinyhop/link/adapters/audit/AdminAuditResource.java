package io.tinyhop.link.adapters.audit;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Page;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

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
  public Page<AuditViews.EntryView> list(
      @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    return views.pageOf(Optional.empty(), limit, cursor);
  }
}
