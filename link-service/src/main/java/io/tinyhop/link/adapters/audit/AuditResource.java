package io.tinyhop.link.adapters.audit;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/audit")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class AuditResource {
  private final CurrentCaller caller;
  private final AuditViews views;

  AuditResource(CurrentCaller caller, AuditViews views) {
    this.caller = caller;
    this.views = views;
  }

  @GET
  public Page<AuditViews.EntryView> list(
      @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    return views.pageOf(Optional.of(caller.get().owner()), limit, cursor);
  }
}
