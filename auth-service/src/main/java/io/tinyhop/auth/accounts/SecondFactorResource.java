package io.tinyhop.auth.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.mongodb.client.ClientSession;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.ForSetUp;
import io.tinyhop.api.Parameters;
import io.tinyhop.api.Texts;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.audit.Action;
import io.tinyhop.audit.AuditLog;
import io.tinyhop.audit.Author;
import io.tinyhop.auth.site.Site;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Callers;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.SecondFactor;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.stores.Transactions;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Path("/api/me/second-factor")
@Access(Access.Rule.SESSION)
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class SecondFactorResource {
  record Proof(
      @Size(max = Passwords.LONGEST) @Nullable String currentPassword,
      @JsonDeserialize(using = Texts.AnyScalar.class) @Size(max = 100) @Nullable String code) {
    String typedCode() {
      return Parameters.given(code).orElseThrow(() -> Problem.invalid("code", "is needed"));
    }
  }

  record Begun(String secret, String uri) {}

  record TurnedOn(List<String> recoveryCodes) {}

  private final OwnAccount own;
  private final Accounts accounts;
  private final Callers callers;
  private final SignInCheck signIns;
  private final Transactions transactions;
  private final AuditLog audit;
  private final Site site;

  SecondFactorResource(
      OwnAccount own,
      Accounts accounts,
      Callers callers,
      SignInCheck signIns,
      Transactions transactions,
      AuditLog audit,
      Site site) {
    this.own = own;
    this.accounts = accounts;
    this.callers = callers;
    this.signIns = signIns;
    this.transactions = transactions;
    this.audit = audit;
    this.site = site;
  }

  @POST
  @ForSetUp
  public Begun begin(@NotNull @Valid Proof request) {
    Account account = own.get();
    if (!own.signsInByPassword(account) || account.hasSecondFactor()) {
      throw ProblemType.CONFLICT.because(
          account.hasSecondFactor()
              ? "The second factor is on. Turn it off first."
              : "This account signs in by single sign-on, whose second factor is the provider's.");
    }
    own.confirm(account, request.currentPassword());
    SecondFactor factor = SecondFactor.begun();
    transactions.write(AccountChanges.DEADLINE, transaction -> store(transaction, account, factor));
    String issuer = encoded(URI.create(site.origin()).getHost());
    return new Begun(
        factor.secret(),
        "otpauth://totp/"
            + issuer
            + ":"
            + encoded(account.username())
            + "?secret="
            + factor.secret()
            + "&issuer="
            + issuer);
  }

  @PUT
  @ForSetUp
  public TurnedOn turnOn(@NotNull @Valid Proof request, HttpServerRequest http) {
    Account account = own.get();
    SecondFactor begun = account.secondFactor();
    if (begun == null || begun.on()) {
      throw ProblemType.CONFLICT.because("No second factor is being set up. Begin with POST.");
    } else if (!signIns.isOwnCode(account, request.typedCode())) {
      throw wrongCode();
    }
    // The code that was just spent must not sign anyone in.
    long spent = begun.stepOf(request.typedCode(), Instant.now()).orElse(begun.lastStep());
    List<String> codes = SecondFactor.newRecoveryCodes();
    transactions.write(
        AccountChanges.DEADLINE,
        transaction -> {
          store(
              transaction,
              account,
              new SecondFactor(
                  begun.secret(), true, spent, codes.stream().map(SecondFactor::hashOf).toList()));
          callers.keepOnly(transaction, account, Callers.credentialOf(http));
          audit.record(
              transaction,
              Author.of(account),
              account.id(),
              Action.ACCOUNT_UPDATED.on(account.username(), "second factor on"));
        });
    return new TurnedOn(codes);
  }

  @DELETE
  public void turnOff(@NotNull @Valid Proof request) {
    Account account = own.get();
    if (!account.hasSecondFactor() || signIns.requiresSecondFactorOf(account.role())) {
      throw ProblemType.CONFLICT.because(
          account.hasSecondFactor()
              ? "This account must have a second factor. For a new one, ask another admin to clear it."
              : "No second factor is on.");
    }
    own.confirm(account, request.currentPassword());
    if (!signIns.isOwnCode(account, request.typedCode())) {
      throw wrongCode();
    }
    transactions.write(
        AccountChanges.DEADLINE,
        transaction -> {
          store(transaction, account, null);
          audit.record(
              transaction,
              Author.of(account),
              account.id(),
              Action.ACCOUNT_UPDATED.on(account.username(), "second factor off"));
        });
  }

  private void store(ClientSession transaction, Account read, @Nullable SecondFactor factor) {
    if (!accounts.setSecondFactor(transaction, read, factor)) {
      throw ProblemType.CONFLICT.because("The account was changed at the same moment. Try again.");
    }
  }

  private static Problem wrongCode() {
    return Problem.invalid(
        "code", "is wrong, or has been used. Check that the phone's clock is right");
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
