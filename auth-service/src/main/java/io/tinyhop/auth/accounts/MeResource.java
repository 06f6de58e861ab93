package io.tinyhop.auth.accounts;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.ForSetUp;
import io.tinyhop.api.handover.Recipient;
import io.tinyhop.auth.mail.Outbox;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.Role;
import io.tinyhop.service.problems.ProblemType;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Path("/api/me")
@Access(Access.Rule.SESSION)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class MeResource {
  /** Not a record, which could not tell an address that is null from one that is absent. */
  static final class Edit {
    @JsonProperty
    @Pattern(regexp = AccountFields.NAME, message = AccountFields.NAME_RULE)
    @Nullable String name;

    @JsonProperty
    @Pattern(regexp = AccountFields.PASSWORD, message = AccountFields.PASSWORD_RULE)
    @Nullable String password;

    @JsonProperty
    @Size(max = Passwords.LONGEST)
    @Nullable String currentPassword;

    @Pattern(regexp = Outbox.ADDRESS, message = Outbox.ADDRESS_RULE)
    private @Nullable String email;

    private boolean namesEmail;

    @JsonSetter("email")
    void setEmail(@Nullable String address) {
      email = address;
      namesEmail = true;
    }

    /** The same address again stays confirmed. */
    Optional<Account.Email> readdress(Optional<Account.Email> old) {
      return !namesEmail
          ? old
          : Optional.ofNullable(email)
              .map(
                  typed ->
                      old.filter(Account.Email.of(typed, true)::equals)
                          .orElse(Account.Email.of(typed, false)));
    }
  }

  record OwnFarewell(
      @Size(max = Passwords.LONGEST) @Nullable String currentPassword,
      @Nullable Recipient handOverTo) {}

  private final OwnAccount own;
  private final AccountChanges changes;
  private final Passwords passwords;
  private final Recovery recovery;

  MeResource(OwnAccount own, AccountChanges changes, Passwords passwords, Recovery recovery) {
    this.own = own;
    this.changes = changes;
    this.passwords = passwords;
    this.recovery = recovery;
  }

  @GET
  @Access(Access.Rule.ACCOUNT)
  @ForSetUp
  public AccountView read() {
    return AccountView.of(own.get(), own.mustSetUpSecondFactor());
  }

  @PATCH
  @Consumes({MediaType.APPLICATION_JSON, "application/merge-patch+json"})
  public AccountView edit(@NotNull @Valid Edit request) {
    Account account = own.get();
    if (request.password != null && !own.signsInByPassword(account)) {
      throw ProblemType.CONFLICT.because(
          "This account signs in by single sign-on, and takes no password.");
    } else if (request.password != null || request.namesEmail) {
      own.confirm(account, request.currentPassword);
    }
    if (request.email != null) {
      recovery.admitMailOf(account);
    }
    String hash = request.password == null ? null : passwords.hash(request.password);
    Account changed =
        changes.change(
            account,
            Accounts.Change.of(request.name, hash, null),
            request::readdress,
            request.email == null ? (_, _) -> {} : recovery::askToConfirm);
    return AccountView.of(changed);
  }

  @DELETE
  @Consumes(MediaType.APPLICATION_JSON)
  public AccountView delete(@Valid @Nullable OwnFarewell request) {
    Account account = own.get();
    own.confirm(account, request == null ? null : request.currentPassword());
    if (account.role() == Role.ADMIN) {
      throw ProblemType.CONFLICT.because(
          "Only another admin can delete an admin's account, so that one always remains.");
    }
    return AccountView.of(changes.delete(account, request == null ? null : request.handOverTo()));
  }
}
