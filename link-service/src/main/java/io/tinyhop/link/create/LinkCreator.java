package io.tinyhop.link.create;

import io.tinyhop.link.changes.ChangePublisher;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.bson.types.ObjectId;

/** Gives a request its link. The insert decides who gets a code, never a read before it. */
@Singleton
public class LinkCreator {
  /** The link for a request, and whether the request made it. */
  public record Creation(Link link, boolean isNew) {}

  private static final Duration SMALLEST_RENEWAL = Duration.ofSeconds(1);

  private final TermsPolicy policy;
  private final Links links;
  private final ChangePublisher changes;

  LinkCreator(TermsPolicy policy, Links links, ChangePublisher changes) {
    this.policy = policy;
    this.links = links;
    this.changes = changes;
  }

  public Creation create(ObjectId owner, LinkRequest request) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    LinkTerms terms = policy.termsOf(request, now);
    for (int attempt = 0; ; attempt++) {
      boolean plain = request.isPlain() && attempt < Codes.CANDIDATES;
      String code = plain ? Codes.candidate(owner, terms, attempt) : Codes.random();
      Optional<Creation> creation = claim(Link.create(LinkKeys.of(code), owner, terms, plain, now));
      if (creation.isPresent()) {
        return creation.get();
      }
    }
  }

  /** Empty when some other link has the code. */
  private Optional<Creation> claim(Link wanted) {
    while (!changes.add(wanted)) {
      Link holder = links.findById(wanted.key());
      if (holder == null) {
        continue; // Purged between the two calls.
      }
      if (!answersTheSameRequest(holder, wanted)) {
        return Optional.empty();
      }
      Optional<Creation> creation =
          holder.deleted() ? succeed(holder, wanted) : renew(holder, wanted);
      if (creation.isPresent()) {
        return creation;
      }
    }

    return Optional.of(new Creation(wanted, true));
  }

  private static boolean answersTheSameRequest(Link holder, Link wanted) {
    return holder.plain()
        && wanted.plain()
        && holder.owner().equals(wanted.owner())
        && holder.terms().url().equals(wanted.terms().url())
        && holder.terms().isPrivate() == wanted.terms().isPrivate();
  }

  /** Empty when another request changed the holder first, as in {@link #renew}. */
  private Optional<Creation> succeed(Link holder, Link wanted) {
    Link successor = holder.successor(wanted.terms(), wanted.createdAt());
    return changes.apply(holder, successor)
        ? Optional.of(new Creation(successor, true))
        : Optional.empty();
  }

  private Optional<Creation> renew(Link holder, Link wanted) {
    Instant expiresAt = wanted.terms().expiresAt();
    if (expiresAt.isBefore(holder.terms().expiresAt().plus(SMALLEST_RENEWAL))) {
      return Optional.of(new Creation(holder, false));
    }
    Link renewed = holder.renewed(expiresAt, wanted.createdAt());
    return changes.apply(holder, renewed)
        ? Optional.of(new Creation(renewed, false))
        : Optional.empty();
  }
}
