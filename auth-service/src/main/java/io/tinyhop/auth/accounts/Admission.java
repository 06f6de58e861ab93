package io.tinyhop.auth.accounts;

import io.quarkus.runtime.Startup;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Role;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.health.Readiness;

/** Who may make themselves an account. */
@Startup
@Singleton
public class Admission {
  /** As the required group, it admits all of the provider's people. */
  private static final String EVERYONE = "*";

  private final AccountSettings settings;
  private final ProviderSettings provider;
  private final SignInCheck signIns;

  private final StaffGuard staff;

  Admission(
      AccountSettings settings,
      ProviderSettings provider,
      SignInCheck signIns,
      @Readiness StaffGuard staff) {
    this.staff = staff;
    this.settings = settings;
    this.provider = provider;
    this.signIns = signIns;
    if (!signIns.takesPasswords() && provider.issuer().isEmpty()) {
      throw new IllegalArgumentException("TINYHOP_PASSWORD_SIGNIN=off needs TINYHOP_OIDC_ISSUER");
    }
  }

  /** With a password, that is. */
  public boolean isSignUpOpen() {
    return signIns.takesPasswords() && isOpen();
  }

  private boolean isOpen() {
    staff.require();
    return settings.signUp() == AccountSettings.SignUp.OPEN;
  }

  /** The group without which none of the provider's people may enter. */
  public Optional<String> requiredGroup() {
    return provider.requiredGroup().filter(group -> !group.equals(EVERYONE));
  }

  /** Whether everyone who may enter through the provider gets an account, uninvited. */
  public boolean trustsTheProvider() {
    return provider.requiredGroup().isPresent() || isOpen();
  }

  public boolean letsInviteNewcomers(Account sender) {
    return isOpen()
        || sender.role() == Role.ADMIN
        || settings.invitations() == AccountSettings.Invitations.ANYONE;
  }

  /** A password would be a way past the required group. */
  public boolean letsInvitedChoosePassword() {
    return signIns.takesPasswords() && requiredGroup().isEmpty();
  }
}
