package io.tinyhop.auth.accounts;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.api.handover.Farewell;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.audit.Author;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.Role;
import io.tinyhop.service.problems.ProblemType;
import jakarta.validation.Valid;
import jakarta.validation.constraints.AssertFalse;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Locale;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/users")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class UsersResource {
  private static final String ROLE = "user|admin";
  private static final String ROLE_RULE = "must be user or admin";

  record NewUser(
      @NotNull @Pattern(regexp = AccountFields.USERNAME, message = AccountFields.USERNAME_RULE)
          String username,
      @NotNull @Pattern(regexp = AccountFields.PASSWORD, message = AccountFields.PASSWORD_RULE)
          String password,
      @Pattern(regexp = AccountFields.NAME, message = AccountFields.NAME_RULE)
          @Nullable String name,
      @Pattern(regexp = ROLE, message = ROLE_RULE) @Nullable String role) {}

  record Edit(
      @Pattern(regexp = AccountFields.NAME, message = AccountFields.NAME_RULE)
          @Nullable String name,
      @Pattern(regexp = AccountFields.PASSWORD, message = AccountFields.PASSWORD_RULE)
          @Nullable String password,
      @Pattern(regexp = ROLE, message = ROLE_RULE) @Nullable String role,
      @Nullable Boolean disabled,
      @Min(value = 0, message = "must be at least 0") @Nullable Integer maxTeams,
      @Nullable Boolean linksBlocked,
      @AssertFalse(message = "can only be false: its owner sets it up")
          @Nullable Boolean secondFactor) {}

  private final CurrentCaller caller;
  private final Accounts accounts;
  private final AccountChanges changes;
  private final Passwords passwords;
  private final SignInCheck signIns;

  UsersResource(
      CurrentCaller caller,
      Accounts accounts,
      AccountChanges changes,
      Passwords passwords,
      SignInCheck signIns) {
    this.signIns = signIns;
    this.caller = caller;
    this.accounts = accounts;
    this.changes = changes;
    this.passwords = passwords;
  }

  @GET
  public Page<AccountView> list(
      @RestQuery @Size(max = 254, message = "must have at most 254 characters") @Nullable String q,
      @RestQuery @Nullable String limit,
      @RestQuery @Nullable String cursor) {
    int size = Page.size(limit);
    String after = Page.position(cursor, key -> key).orElse("");
    return Page.of(accounts.page(Parameters.given(q), after, size + 1), size, Account::key)
        .as(found -> found.stream().map(AccountView::of).toList());
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public RestResponse<AccountView> create(@NotNull @Valid NewUser request) {
    refuseKeyIf("admin".equals(request.role()));
    Account account =
        Account.create(
            request.username(),
            requireNonNullElse(request.name(), request.username()),
            passwords.hash(request.password()),
            request.role() == null ? Role.USER : roleOf(request.role()));
    changes.add(Author.of(caller.get()), account);
    return RestResponse.status(RestResponse.Status.CREATED, AccountView.of(account));
  }

  @GET
  @Path("/{username}")
  public AccountView read(@RestPath String username) {
    return AccountView.of(named(username));
  }

  @PATCH
  @Path("/{username}")
  @Consumes({MediaType.APPLICATION_JSON, "application/merge-patch+json"})
  public AccountView edit(@RestPath String username, @NotNull @Valid Edit request) {
    Account account = named(username);
    Role role = request.role() == null ? null : roleOf(request.role());
    boolean clearsSecondFactor = request.secondFactor() != null;
    boolean promotes = role == Role.ADMIN && account.role() != Role.ADMIN;
    refuseKeyIf(promotes || request.password() != null || clearsSecondFactor);
    // Its sessions must not gain what a password alone may not have.
    boolean endsSessions =
        clearsSecondFactor
            || (promotes
                && signIns.requiresSecondFactorOf(Role.ADMIN)
                && !account.hasSecondFactor());
    if (role == Role.USER
        || Boolean.TRUE.equals(request.disabled())
        || request.password() != null
        || clearsSecondFactor) {
      refuseOwn(account);
    }
    String hash = request.password() == null ? null : passwords.hash(request.password());
    return AccountView.of(
        changes.changeAs(
            caller.get(),
            account,
            new Accounts.Change(
                request.name(),
                hash,
                role,
                request.disabled(),
                request.maxTeams(),
                request.linksBlocked(),
                clearsSecondFactor,
                endsSessions)));
  }

  @DELETE
  @Path("/{username}")
  @Consumes(MediaType.APPLICATION_JSON)
  public void delete(@RestPath String username, @Nullable Farewell request) {
    Account account = named(username);
    refuseOwn(account);
    changes.deleteAs(caller.get(), account, request == null ? null : request.handOverTo());
  }

  private Account named(String username) {
    return accounts
        .named(username)
        .orElseThrow(() -> ProblemType.NOT_FOUND.because("No account has this username."));
  }

  /** A key that is stolen from a script must not open an admin's account. */
  private void refuseKeyIf(boolean opensAnAccount) {
    if (opensAnAccount && caller.get().key() != null) {
      throw ProblemType.FORBIDDEN.because(
          "A key cannot make admins, or set passwords and second factors. Sign in, and send the token.");
    }
  }

  /** Whoever removes an admin is thus an admin who remains. */
  private void refuseOwn(Account account) {
    if (account.id().equals(caller.get().accountId())) {
      throw ProblemType.CONFLICT.because(
          "Only another admin can demote, disable, reset or delete your account. Change your own password at /api/me.");
    }
  }

  private static Role roleOf(String label) {
    return Role.valueOf(label.toUpperCase(Locale.ROOT));
  }
}
