package io.tinyhop.auth.signin;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.auth.accounts.Admission;
import io.tinyhop.auth.accounts.ProviderSettings;
import io.tinyhop.auth.mail.Outbox;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.jspecify.annotations.Nullable;

@Path("/api/signin-options")
@Access(Access.Rule.ANYONE)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class SignInOptionsResource {
  record Options(boolean password, boolean signUp, @Nullable String singleSignOn, boolean mail) {}

  private final SignInCheck signIns;
  private final Admission admission;
  private final ProviderSettings provider;
  private final Outbox outbox;

  SignInOptionsResource(
      SignInCheck signIns, Admission admission, ProviderSettings provider, Outbox outbox) {
    this.signIns = signIns;
    this.admission = admission;
    this.provider = provider;
    this.outbox = outbox;
  }

  @GET
  public Options read() {
    return new Options(
        signIns.takesPasswords(),
        admission.isSignUpOpen(),
        provider.issuer().map(_ -> provider.label()).orElse(null),
        outbox.isSetUp());
  }
}
