package io.tinyhop.auth.accounts;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api/email-confirmations")
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class EmailConfirmationsResource {
  private final Recovery recovery;

  EmailConfirmationsResource(Recovery recovery) {
    this.recovery = recovery;
  }

  @POST
  @Path("/{token}")
  public void confirm(@RestPath String token) {
    recovery.confirm(token);
  }
}
