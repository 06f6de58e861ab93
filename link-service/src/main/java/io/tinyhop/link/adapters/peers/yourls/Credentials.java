package io.tinyhop.link.adapters.peers.yourls;

import io.tinyhop.api.signin.Attempt;
import io.tinyhop.api.signin.SignInCheck;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.ApiKeys;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Callers;
import io.tinyhop.identity.Passwords;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.util.Map;

/** Finds who calls. This API writes on GET, so it never looks at a cookie. */
@Singleton
class Credentials {

  private final Callers callers;
  private final SignInCheck signIns;

  Credentials(Callers callers, SignInCheck signIns) {
    this.callers = callers;
    this.signIns = signIns;
  }

  Caller callerOf(Map<String, String> given, String address) {
    String signature = given.get("signature");
    if (signature != null && given.containsKey("timestamp")) {
      throw refusal(
          "A time-limited signature cannot be checked, as Tinyhop keeps only a hash of each key. Send the key itself as signature.");
    } else if (signature != null) {
      return callers
          .identify(signature.startsWith(ApiKeys.PREFIX) ? signature : "")
          .orElseThrow(() -> refusal("The signature must be a valid Tinyhop API key."));
    }
    Account account =
        accountOf(given.getOrDefault("username", ""), given.getOrDefault("password", ""), address);
    return Caller.byPassword(account);
  }

  private Account accountOf(String username, String password, String address) {
    if (username.isBlank() || username.length() > 300 || password.length() > Passwords.LONGEST) {
      throw refusal("Send an API key as signature, or a username and a password.");
    }
    try {
      return signIns.admit(new Attempt(username, password, "", address, Attempt.Purpose.CALL));
    } catch (Problem problem) {
      // YOURLS has no 401.
      throw problem.type() == ProblemType.BAD_CREDENTIALS ? refusal(problem.detail()) : problem;
    }
  }

  private static Problem refusal(String reason) {
    return ProblemType.FORBIDDEN.because(reason);
  }
}
