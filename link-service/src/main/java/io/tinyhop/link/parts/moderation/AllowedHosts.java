package io.tinyhop.link.parts.moderation;

import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Sites;
import io.tinyhop.service.problems.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Keeps a domain's links to the hosts that an admin has listed. */
public final class AllowedHosts {
  private AllowedHosts() {}

  public static void check(Domain domain, LinkTerms terms) {
    refusalOf(domain, terms)
        .ifPresent(
            refusal -> {
              throw refusal;
            });
  }

  /** For the first destination that is on no such host, as one with no host is. */
  public static Optional<Problem> refusalOf(Domain domain, LinkTerms terms) {
    List<String> allowed = domain.allowedHosts();
    if (allowed == null) {
      return Optional.empty();
    }
    return HostRule.destinationsOf(terms).entrySet().stream()
        .filter(place -> Collections.disjoint(Sites.ofUrl(place.getValue()), allowed))
        .findFirst()
        .map(
            place ->
                Problem.invalid(
                    place.getKey(),
                    "leads to a host that this domain does not allow. It allows "
                        + String.join(", ", allowed.subList(0, Math.min(5, allowed.size())))
                        + (allowed.size() > 5 ? " and more" : "")));
  }
}
