package io.tinyhop.link.adapters.audit;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;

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
  @Produces({MediaType.APPLICATION_JSON, "text/csv"})
  public Response list(@BeanParam AuditParameters asked) {
    return views.replyTo(asked, Optional.of(caller.get().owner()));
  }
}
