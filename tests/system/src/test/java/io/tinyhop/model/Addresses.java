package io.tinyhop.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Which link an address means, and who may have it: promises 1 and 5. */
final class Addresses {
  static final List<String> ALIASES = List.of("g", "G", "g.", "g/x", "h");

  /** The aliases, and a path that only a go-link can take. */
  static final List<String> PATHS = Stream.concat(ALIASES.stream(), Stream.of("g/y")).toList();

  /** One way to read a path: a code, and the rest that a go-link of that code would forward. */
  record Reading(String code, String rest) {
    boolean fits(Link link) {
      return link != null && (rest.isEmpty() || link.terms.has("forwardPath"));
    }
  }

  private final Model model;

  Addresses(Model model) {
    this.model = model;
  }

  /** The exact code first. */
  static List<Reading> readingsOf(String path) {
    var readings = new ArrayList<>(List.of(new Reading(path, "")));
    if (path.endsWith(".")) {
      readings.add(new Reading(path.substring(0, path.length() - 1), ""));
    }
    for (int slash = path.lastIndexOf('/'); slash > 0; slash = path.lastIndexOf('/', slash - 1)) {
      readings.add(new Reading(path.substring(0, slash), path.substring(slash)));
    }
    return readings;
  }

  /** The link that has this code, now or formerly, or null. */
  Link holder(Site site, String code) {
    return withCode(site, code)
        .filter(link -> link.life != Link.Life.PURGED)
        .findFirst()
        .orElse(null);
  }

  /** The codes of a renamed link are freed by a later run of the purge than the link is. */
  boolean mayLinger(Site site, String code) {
    return holder(site, code) == null && withCode(site, code).anyMatch(link -> link.wasRenamed);
  }

  Verdict mayUse(Party owner, Site site) {
    return Verdict.ALLOWED.refusedIf(
        site == Site.CASELESS && model.keeper != null && model.keeper != owner,
        "the domain is kept for a team");
  }

  Verdict mayTake(Party owner, Site site, String alias) {
    Link holder = holder(site, alias);
    return mayUse(owner, site)
        .refusedIf(
            holder != null && (holder.owner != owner || holder.isLive()), "the alias is taken")
        .refusedIf(holder != null && holder.blockedByHand, "the alias is a blocked link's")
        .eitherIf(mayLinger(site, alias))
        .and(mayTakeVisitsOf(owner, site, alias));
  }

  /** A code takes the visits that its other readings would have had. */
  Verdict mayTakeVisitsOf(Party owner, Site site, String code) {
    Verdict verdict = Verdict.ALLOWED;
    for (Reading reading : readingsOf(code).stream().skip(1).toList()) {
      Link other = holder(site, reading.code());
      verdict = verdict.eitherIf(mayLinger(site, reading.code()));
      if (reading.fits(other)) {
        // An erased link need not remember that it was a go-link.
        verdict =
            other.life == Link.Life.ERASED && !reading.rest().isEmpty()
                ? verdict.eitherIf(true)
                : verdict
                    .refusedIf(other.owner != owner, "it takes visits from another owner's link")
                    .refusedIf(model.isBlocked(other), "it takes visits from a blocked link");
      }
    }
    return verdict;
  }

  /** A deleted link gives way. If that was its current code, it gets a generated one. */
  void vacate(Site site, String code) {
    Link ended = holder(site, code);
    if (ended != null) {
      if (site.fold(ended.code()).equals(site.fold(code))) {
        ended.codes.addFirst(Link.unknownCode(ended.number));
      }
      ended.codes.removeIf(old -> site.fold(old).equals(site.fold(code)));
    }
  }

  private Stream<Link> withCode(Site site, String code) {
    return model.links.values().stream().filter(link -> link.site == site && link.has(code));
  }
}
