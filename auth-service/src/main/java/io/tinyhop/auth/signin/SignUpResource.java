package io.tinyhop.auth.signin;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.ParameterFamily;
import io.tinyhop.api.Texts;
import io.tinyhop.audit.Author;
import io.tinyhop.auth.accounts.AccountChanges;
import io.tinyhop.auth.accounts.AccountFields;
import io.tinyhop.auth.accounts.Admission;
import io.tinyhop.auth.accounts.FirstAdmin;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.Role;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

@Path("/api/signup")
@ParameterFamily(ParameterFamily.ANY)
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class SignUpResource {
  @JsonIgnoreProperties(ignoreUnknown = true)
  record SignUp(
      @JsonDeserialize(using = Texts.AnyScalar.class)
          @NotNull
          @Pattern(regexp = AccountFields.NAME, message = AccountFields.NAME_RULE)
          String name,
      @JsonDeserialize(using = Texts.AnyScalar.class)
          @NotNull
          @Pattern(regexp = AccountFields.USERNAME, message = AccountFields.USERNAME_RULE)
          String username,
      @JsonDeserialize(using = Texts.AnyScalar.class)
          @NotNull
          @Pattern(regexp = AccountFields.PASSWORD, message = AccountFields.PASSWORD_RULE)
          String password) {}

  record SignedUp(String id, String name, String username) {}

  private final Admission admission;
  private final FirstAdmin firstAdmin;
  private final AccountChanges changes;
  private final Passwords passwords;
  private final Limits limits;

  SignUpResource(
      Admission admission,
      FirstAdmin firstAdmin,
      AccountChanges changes,
      Passwords passwords,
      Limits limits) {
    this.limits = limits;
    this.admission = admission;
    this.firstAdmin = firstAdmin;
    this.changes = changes;
    this.passwords = passwords;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public SignedUp signUp(@NotNull @Valid SignUp request, HttpServerRequest http) {
    limits.take(Limit.SIGN_UP, ClientAddress.of(http), 1);
    if (!admission.isSignUpOpen()) {
      throw ProblemType.SIGN_UP_CLOSED.because("Ask an admin of this server for an account.");
    }
    Account account =
        Account.create(
            request.username(), request.name(), passwords.hash(request.password()), Role.USER);
    if (firstAdmin.reserves(request.username())) {
      throw AccountChanges.usernameTaken();
    }
    changes.add(Author.of(account), account);
    return new SignedUp(account.id().toHexString(), account.name(), account.username());
  }
}
