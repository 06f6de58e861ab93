package io.tinyhop.auth.sso;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.MongoException;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.ParameterFamily;
import io.tinyhop.api.Parameters;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.auth.accounts.OwnAccount;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Passwords;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.Failures;
import io.vertx.ext.web.RoutingContext;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path(SingleSignOnResource.PATH)
@Access(Access.Rule.ANYONE)
@RunOnVirtualThread
class SingleSignOnResource {
  static final String PATH = "/api/oidc";

  record Connection(@Size(max = Passwords.LONGEST) @Nullable String currentPassword) {}

  record Onward(String url) {}

  private final SignOns signOns;
  private final Provider provider;
  private final OwnAccount own;

  private final SignInCheck signIns;

  SingleSignOnResource(SignOns signOns, Provider provider, OwnAccount own, SignInCheck signIns) {
    this.signIns = signIns;
    this.signOns = signOns;
    this.provider = provider;
    this.own = own;
  }

  @GET
  @Path("/login")
  public Response login(
      RoutingContext context,
      @RestQuery @Nullable String next,
      @RestQuery @Nullable String domain,
      @RestQuery @Nullable String browser,
      @RestQuery @Nullable String anyWay) {
    if (Parameters.flag("anyWay", anyWay) && signIns.takesPasswords()) {
      return onward(
          context,
          "/app/signin?next=" + URLEncoder.encode(Parameters.given(next).orElse("/app/"), UTF_8));
    }
    return step(
        context,
        () ->
            signOns.begin(
                context,
                Parameters.given(next),
                Parameters.given(domain),
                Parameters.given(browser)));
  }

  @GET
  @Path("/callback")
  @ParameterFamily(ParameterFamily.ANY)
  public Response callback(RoutingContext context, @RestQuery @Nullable String state) {
    return step(context, () -> signOns.comeBack(context, String.valueOf(state)));
  }

  @GET
  @Path("/finish")
  public Response finish(RoutingContext context, @RestQuery @Nullable String code) {
    return step(context, () -> signOns.finishOnDomain(context, String.valueOf(code)));
  }

  @POST
  @Path("/connect")
  @Access(Access.Rule.SESSION)
  @Consumes(MediaType.APPLICATION_JSON)
  @Produces(MediaType.APPLICATION_JSON)
  public Onward connect(RoutingContext context, @NotNull @Valid Connection request) {
    Account account = own.get();
    if (!provider.isSetUp()) {
      throw ProblemType.CONFLICT.because("Single sign-on is not set up here.");
    }
    own.confirm(account, request.currentPassword());
    try {
      return new Onward(signOns.connect(context, account));
    } catch (Refusal.Raised e) {
      throw ProblemType.UNAVAILABLE.because(
          "The sign-in provider cannot be reached. Try again shortly.");
    }
  }

  /** A person follows these in a browser, so even a refusal leads to a page. */
  private Response step(RoutingContext context, Supplier<String> next) {
    String location;
    try {
      location = provider.isSetUp() ? next.get() : SignOns.pageFor(context, Refusal.NOT_SET_UP);
    } catch (Refusal.Raised e) {
      location = SignOns.pageFor(context, e.refusal());
    } catch (Problem | MongoException e) {
      var _ = Failures.problemOf(e);
      location = SignOns.pageFor(context, Refusal.BUSY);
    }
    return onward(context, location);
  }

  private static Response onward(RoutingContext context, String location) {
    // Not through the builder, which would make a path absolute with a scheme of its own guessing.
    context.response().putHeader("Location", location).putHeader("Referrer-Policy", "no-referrer");
    return Response.status(Response.Status.SEE_OTHER).build();
  }
}
