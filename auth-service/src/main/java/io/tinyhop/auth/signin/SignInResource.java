package io.tinyhop.auth.signin;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.ParameterFamily;
import io.tinyhop.api.Texts;
import io.tinyhop.api.signin.Attempt;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.auth.accounts.FirstAdmin;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.SessionCookie;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

@Path("/api")
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class SignInResource {

  private static final Logger LOG = Logger.getLogger(SignInResource.class);

  @JsonIgnoreProperties(ignoreUnknown = true)
  record SignIn(
      @JsonDeserialize(using = Texts.AnyScalar.class) @NotBlank @Size(max = 300) String username,
      @JsonDeserialize(using = Texts.AnyScalar.class) @NotNull @Size(max = Passwords.LONGEST)
          String password,
      @JsonDeserialize(using = Texts.AnyScalar.class) @Size(max = 100) @Nullable String code) {}

  record User(@JsonProperty("_id") String id, String name, String username, String role) {}

  record SignedIn(String token, Instant expiresAt, User user) {}

  private final FirstAdmin firstAdmin;
  private final SignInCheck signIns;
  private final TokenIssuer tokens;
  private final RescueKey rescueKey;

  SignInResource(
      FirstAdmin firstAdmin, SignInCheck signIns, TokenIssuer tokens, RescueKey rescueKey) {
    this.firstAdmin = firstAdmin;
    this.signIns = signIns;
    this.tokens = tokens;
    this.rescueKey = rescueKey;
  }

  /** For the console, whose scripts never see the token. */
  @POST
  @Path("/session")
  @Consumes(MediaType.APPLICATION_JSON)
  public Response openSession(@NotNull @Valid SignIn request, HttpServerRequest http) {
    if (http.getHeader("Origin") != null && !SessionCookie.comesFromOwnPage(http)) {
      throw ProblemType.FORBIDDEN.because("Another site may not sign a browser in.");
    }
    SignedIn session = signIn(request, http);
    return Response.noContent()
        .header(
            "Set-Cookie",
            SessionCookie.holding(
                session.token(), Duration.between(Instant.now(), session.expiresAt()), http))
        .build();
  }

  @POST
  @Path("/signin")
  @ParameterFamily(ParameterFamily.ANY)
  @Consumes(MediaType.APPLICATION_JSON)
  public SignedIn signIn(@NotNull @Valid SignIn request, HttpServerRequest http) {
    if (firstAdmin.reserves(request.username())) {
      // On a new stack, this request can be ahead of the scheduler.
      firstAdmin.makeOnce();
    }
    boolean rescued = rescueKey.isShownBy(http);
    String address = ClientAddress.of(http);
    Account account =
        signIns.admit(
            new Attempt(
                request.username(),
                request.password(),
                Objects.requireNonNullElse(request.code(), ""),
                address,
                rescued ? Attempt.Purpose.RESCUE : Attempt.Purpose.SESSION));
    if (rescued) {
      LOG.warnf("The admin %s signed in with the rescue key", account.username());
    }
    TokenIssuer.Token token =
        tokens.issue(
            account,
            rescued ? "password and rescue key" : "password",
            address,
            signIns.requiresSecondFactorOf(account.role()) && !account.hasSecondFactor());
    return new SignedIn(
        token.text(),
        token.expiresAt(),
        new User(
            account.id().toHexString(),
            account.name(),
            account.username(),
            account.role().label()));
  }
}
