package io.tinyhop.auth.accounts;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.identity.Account;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api/password-resets")
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class PasswordResetsResource {
  record Wish(@NotBlank @Size(max = 300) String username) {}

  record NewPassword(
      @NotNull @Pattern(regexp = AccountFields.PASSWORD, message = AccountFields.PASSWORD_RULE)
          String password) {}

  private final Recovery recovery;
  private final Limits limits;

  PasswordResetsResource(Recovery recovery, Limits limits) {
    this.recovery = recovery;
    this.limits = limits;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public Response ask(@NotNull @Valid Wish request, HttpServerRequest http) {
    limits.take(Limit.RESET_BY_ADDRESS, ClientAddress.of(http), 1);
    limits.take(Limit.RESET_BY_NAME, Account.keyOf(request.username()), 1);
    recovery.offerReset(request.username());
    return Response.accepted().build();
  }

  @POST
  @Path("/{token}")
  @Consumes(MediaType.APPLICATION_JSON)
  public void reset(
      @RestPath String token, @NotNull @Valid NewPassword request, HttpServerRequest http) {
    limits.take(Limit.RESET_BY_ADDRESS, ClientAddress.of(http), 1);
    recovery.reset(token, request.password());
  }
}
