package io.tinyhop.redirect.visit;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.links.Claim;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Spellings;
import io.tinyhop.redirect.resolve.HeldLink;
import io.tinyhop.redirect.resolve.LinkResolver;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Finds the link that a path means. It costs a bounded number of lookups, however long the path is.
 */
@Singleton
class Lookup {
  /** A link, and the rest of the path that it is to forward. */
  record Match(HeldLink held, String rest) {}

  private final LinkResolver resolver;

  Lookup(LinkResolver resolver) {
    this.resolver = resolver;
  }

  /**
   * For a code that needs no decoding, if memory has its link. Otherwise {@link #find} has to look.
   */
  @Nullable HeldLink inMemory(Domain domain, String code, long nowMillis) {
    HeldLink held = resolver.current(LinkKeys.of(domain, code), nowMillis);
    Claim claim = held == null ? null : held.link().claim();
    if (claim == null) {
      return held;
    }
    HeldLink claimant = resolver.current(claim.key(), nowMillis);
    return claimant != null && claimant.link().id().equals(claim.link()) ? claimant : null;
  }

  /** A link that has not started, and has no fallback, looks like none. */
  CompletableFuture<Optional<Match>> find(Domain domain, String path) {
    return first(domain, Spellings.of(path))
        .thenApply(
            match ->
                match.filter(
                    link -> !Gate.isHidden(link.held().link(), System.currentTimeMillis())));
  }

  CompletableFuture<Optional<HeldLink>> exactly(Domain domain, String path) {
    return first(
            domain, Spellings.of(path).stream().filter(reading -> reading.rest() == null).toList())
        .thenApply(match -> match.map(Match::held));
  }

  private CompletableFuture<Optional<Match>> first(
      Domain domain, List<Spellings.Reading> readings) {
    CompletableFuture<Optional<Match>> found = completedFuture(Optional.empty());
    for (Spellings.Reading reading : readings) {
      CompletableFuture<Optional<Match>> earlier = found;
      String rest = reading.rest();
      // A go-link in memory goes on while no store can say whether a longer code exists.
      found =
          (rest == null ? earlier : earlier.exceptionally(_ -> Optional.empty()))
              .thenCompose(
                  match ->
                      match.isPresent()
                          ? earlier
                          : named(domain, reading.code())
                              .thenCompose(
                                  link ->
                                      link.filter(held -> reading.fits(held.link().terms()))
                                          .map(
                                              held ->
                                                  completedFuture(
                                                      Optional.of(
                                                          new Match(
                                                              held, requireNonNullElse(rest, "")))))
                                          .orElse(earlier)));
    }
    return found;
  }

  private CompletableFuture<Optional<HeldLink>> named(Domain domain, String code) {
    String key = LinkKeys.of(domain, code);
    // A link made in the moment when its domain began to ignore case has only this key at first.
    String asTyped = LinkKeys.of(domain.name(), code);
    return at(key)
        .thenCompose(
            found ->
                found.isPresent() || key.equals(asTyped) ? completedFuture(found) : at(asTyped))
        .thenCompose(this::behind);
  }

  /** A claim whose link is gone answers as a deleted link. */
  private CompletableFuture<Optional<HeldLink>> behind(Optional<HeldLink> found) {
    Claim claim = found.map(held -> held.link().claim()).orElse(null);
    return claim == null
        ? completedFuture(found)
        : at(claim.key())
            .thenApply(
                link -> link.filter(held -> held.link().id().equals(claim.link())).or(() -> found));
  }

  private CompletableFuture<Optional<HeldLink>> at(String key) {
    HeldLink held = resolver.current(key, System.currentTimeMillis());
    return held != null ? completedFuture(Optional.of(held)) : resolver.resolve(key);
  }
}
