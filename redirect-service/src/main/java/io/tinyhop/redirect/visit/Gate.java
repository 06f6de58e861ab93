package io.tinyhop.redirect.visit;

import io.tinyhop.http.ProblemType;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Callers;
import io.tinyhop.links.cache.CachedLink;
import io.tinyhop.redirect.resolve.Freshness;
import io.tinyhop.redirect.resolve.HeldLink;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** Decides, on every request, whether a visitor may follow a link. */
@Singleton
class Gate {
  private static final int MOST_CHECKS = 512;

  private final Callers callers;
  private final Freshness freshness;
  private final Semaphore capacity = new Semaphore(MOST_CHECKS);

  Gate(Callers callers, Freshness freshness) {
    this.callers = callers;
    this.freshness = freshness;
  }

  /** Whether anyone may follow it. Such a link never looks at credentials, good or bad. */
  static boolean isOpen(CachedLink link, long nowMillis) {
    return !link.terms().isPrivate() && !link.hasEnded(nowMillis);
  }

  /** Completes with the link, or throws or fails with a {@link Problem}. It does not block. */
  CompletableFuture<HeldLink> admit(HeldLink held, String credential) {
    CachedLink link = held.link();
    long now = System.currentTimeMillis();
    if (isOpen(link, now)) {
      return CompletableFuture.completedFuture(held);
    } else if (link.deleted()) {
      throw ProblemType.DELETED.because(
          "Its owner has removed it. Ask whoever sent it for a new one.");
    } else if (link.hasEnded(now)) {
      throw ProblemType.EXPIRED.because(
          "It was made to last for a limited time. Ask whoever sent it for a new one.");
    } else if (!freshness.vouchesForProtectedLinks() || !capacity.tryAcquire()) {
      throw ProblemType.UNAVAILABLE.because(
          "Access to this link cannot be checked right now. Try again shortly.");
    }
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            checkVisitor(link, credential);
            return held;
          } finally {
            capacity.release();
          }
        },
        Thread::startVirtualThread);
  }

  private void checkVisitor(CachedLink link, String credential) {
    Caller caller =
        callers
            .identify(credential)
            .orElseThrow(
                () ->
                    ProblemType.UNAUTHENTICATED.because(
                        "This link is private. Sign in to follow it."));
    if (!caller.accountId().equals(link.owner())) {
      throw ProblemType.FORBIDDEN.because(
          "This link is private, and it has not been shared with your account.");
    }
  }
}
