package io.tinyhop.auth.invitations;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Admittance;
import io.tinyhop.auth.accounts.AccountChanges;
import io.tinyhop.auth.accounts.AccountFields;
import io.tinyhop.auth.accounts.Admission;
import io.tinyhop.auth.accounts.FirstAdmin;
import io.tinyhop.auth.site.Site;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.Role;
import io.tinyhop.identity.teams.TeamView;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Pattern;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path("/api/invitations/{token}")
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class InvitationsResource {
  record OfferView(String teamName, String role, String by, boolean makesAccount) {}

  /** All absent for someone who is signed in. */
  record Newcomer(
      @Pattern(regexp = AccountFields.NAME, message = AccountFields.NAME_RULE)
          @Nullable String name,
      @Pattern(regexp = AccountFields.USERNAME, message = AccountFields.USERNAME_RULE)
          @Nullable String username,
      @Pattern(regexp = AccountFields.PASSWORD, message = AccountFields.PASSWORD_RULE)
          @Nullable String password) {}

  private final Offers offers;
  private final Joining joining;
  private final Admission admission;
  private final Site site;
  private final Admittance admittance;
  private final FirstAdmin firstAdmin;
  private final Passwords passwords;
  private final Limits limits;

  InvitationsResource(
      Offers offers,
      Joining joining,
      Admission admission,
      Site site,
      Admittance admittance,
      FirstAdmin firstAdmin,
      Passwords passwords,
      Limits limits) {
    this.offers = offers;
    this.joining = joining;
    this.admission = admission;
    this.site = site;
    this.admittance = admittance;
    this.firstAdmin = firstAdmin;
    this.passwords = passwords;
    this.limits = limits;
  }

  @GET
  public OfferView read(@RestPath String token, HttpServerRequest http) {
    Offers.Offer offer = offers.withToken(token).orElseThrow(Offers::spent);
    if (offer.admitsNewcomer()) {
      http.response().addCookie(InvitationCookie.holding(token, site.usesTls()));
    }
    return new OfferView(
        offer.team().name(),
        offer.invitation().role().label(),
        offer.invitation().sender(),
        makesAccount(offer));
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public TeamView accept(
      @RestPath String token, @Valid @Nullable Newcomer newcomer, HttpServerRequest http) {
    Offers.Offer offer = offers.withToken(token).orElseThrow(Offers::spent);
    if (newcomer == null || newcomer.equals(new Newcomer(null, null, null))) {
      return joining.join(offer, admittance.callerOf(http, Access.Rule.SESSION));
    }
    limits.take(Limit.SIGN_UP, ClientAddress.of(http), 1);
    String username = newcomer.username();
    String password = newcomer.password();
    if (!makesAccount(offer)) {
      throw ProblemType.SIGN_UP_CLOSED.because(
          "This invitation cannot make an account. Sign in first, or ask an admin for one.");
    } else if (username == null || password == null) {
      throw Problem.invalid(
          username == null ? "username" : "password", "is needed for a new account");
    } else if (firstAdmin.reserves(username)) {
      throw AccountChanges.usernameTaken();
    }
    return joining.joinAsNew(
        offer,
        Account.create(
            username,
            requireNonNullElse(newcomer.name(), username),
            passwords.hash(password),
            Role.USER));
  }

  private boolean makesAccount(Offers.Offer offer) {
    return offer.admitsNewcomer() && admission.letsInvitedChoosePassword();
  }
}
