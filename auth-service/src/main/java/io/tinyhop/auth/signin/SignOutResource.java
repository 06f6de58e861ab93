package io.tinyhop.auth.signin;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.ForSetUp;
import io.tinyhop.identity.Callers;
import io.tinyhop.identity.SessionCookie;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;

@Path("/api/signout")
@Access(Access.Rule.SESSION)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class SignOutResource {
  private final Callers callers;

  SignOutResource(Callers callers) {
    this.callers = callers;
  }

  @POST
  @ForSetUp
  public Response signOut(HttpServerRequest request) {
    callers.signOut(Callers.credentialOf(request));
    return Response.noContent()
        .header(
            "Set-Cookie",
            SessionCookie.isCredentialOf(request)
                ? SessionCookie.holding("", Duration.ZERO, request)
                : null)
        .build();
  }
}
