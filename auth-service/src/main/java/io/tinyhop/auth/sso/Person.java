package io.tinyhop.auth.sso;

import io.tinyhop.auth.accounts.AccountFields;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Secrets;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who the provider says has signed in. */
record Person(
    String identity,
    String username,
    String name,
    Optional<Account.Email> email,
    Set<String> groups,
    boolean areGroupsKnown) {
  private static final int LONGEST_NAME = 200;

  /** Whether the userinfo endpoint could add to an ID token with these claims. */
  static boolean isPartOf(JsonObject claims, String groupsClaim) {
    return groupsIn(claims, groupsClaim).isEmpty()
        || Stream.of("name", "email", "preferred_username")
            .anyMatch(name -> text(claims, name).isEmpty());
  }

  /** Entra ID sends one of these in place of more groups than fit a token. */
  private static boolean leavesOut(JsonObject claims, String groupsClaim) {
    return groupsIn(claims, groupsClaim).isEmpty()
        && ((claims.getValue("_claim_names") instanceof JsonObject elsewhere
                && elsewhere.containsKey(groupsClaim))
            || (groupsClaim.equals("groups")
                && String.valueOf(claims.getValue("hasgroups")).equals("true")));
  }

  static Person of(JsonObject claims, String groupsClaim) {
    String subject = claims.getString("sub");
    Optional<String> address = text(claims, "email");
    String username =
        text(claims, "preferred_username")
            .or(() -> address)
            .orElse(subject)
            .replaceAll("[\\p{C}\\p{Z}/]+", "-");
    String identity = Secrets.hash(claims.getString("iss") + " " + subject);
    String usable = username.matches(AccountFields.USERNAME) ? username : identity;
    String name = text(claims, "name").orElse(usable);
    return new Person(
        identity,
        usable,
        name.substring(
            0,
            name.offsetByCodePoints(
                0, Math.min(name.codePointCount(0, name.length()), LONGEST_NAME))),
        address.map(
            typed ->
                Account.Email.of(typed, Boolean.TRUE.equals(claims.getValue("email_verified")))),
        groupsIn(claims, groupsClaim),
        !leavesOut(claims, groupsClaim));
  }

  /** A claim's own name may hold dots, as a URL does. Failing that, they lead into objects. */
  private static Set<String> groupsIn(JsonObject claims, String name) {
    Object value = claims.getValue(name);
    int dot = name.indexOf('.');
    if (value == null
        && dot > 0
        && claims.getValue(name.substring(0, dot)) instanceof JsonObject inner) {
      return groupsIn(inner, name.substring(dot + 1));
    }
    return switch (value) {
      case JsonArray groups -> groups.stream().map(String::valueOf).collect(Collectors.toSet());
      case String group -> Set.of(group);
      case null, default -> Set.of();
    };
  }

  private static Optional<String> text(JsonObject claims, String name) {
    return claims.getValue(name) instanceof String text && !text.isBlank()
        ? Optional.of(text.strip())
        : Optional.empty();
  }
}
