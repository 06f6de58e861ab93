package io.tinyhop.redirect.visit;

import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Callers;
import io.tinyhop.identity.Passwords;
import io.tinyhop.identity.Seats;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Restriction;
import io.tinyhop.links.cache.CachedLink;
import io.tinyhop.links.rules.Target;
import io.tinyhop.redirect.resolve.Freshness;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.statistics.UsedClicks;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Decides, on every request, whether a visitor may follow a link. */
@Singleton
class Gate {
  private static final int MOST_CHECKS = 512;

  /** How a visit that is not refused ends. */
  enum Verdict {
    FOLLOW,
    /** A preview of a link with a limit: it spends no visit, so it learns no destination. */
    WITHHOLD
  }

  private final Callers callers;
  private final Seats seats;
  private final Passwords passwords;
  private final Limits limits;
  private final UsedClicks usedClicks;
  private final Freshness freshness;
  private final Semaphore capacity = new Semaphore(MOST_CHECKS);

  Gate(
      Callers callers,
      Seats seats,
      Passwords passwords,
      Limits limits,
      UsedClicks usedClicks,
      Freshness freshness) {
    this.callers = callers;
    this.seats = seats;
    this.passwords = passwords;
    this.limits = limits;
    this.usedClicks = usedClicks;
    this.freshness = freshness;
  }

  /** Whether anyone may follow it. Such a link never looks at credentials, good or bad. */
  static boolean isOpen(CachedLink link, long nowMillis) {
    return link.terms().isPublicAt(nowMillis)
        && !link.blocked()
        && !link.deleted()
        && !link.hasEnded(nowMillis)
        && !link.terms().isSwitchedOff();
  }

  /** Whether a visitor must not learn that it exists. */
  static boolean isHidden(CachedLink link, long nowMillis) {
    return link.terms().startsAfter(nowMillis)
        && link.terms().fallback() == null
        && !link.deleted()
        && !link.blocked();
  }

  /** Where a visitor goes in place of a refusal, if anywhere. */
  static @Nullable Target fallbackFor(Problem refusal, LinkTerms terms) {
    return switch (refusal.type()) {
      case NOT_FOUND, DISABLED, EXPIRED, USED_UP -> terms.fallback();
      default -> null;
    };
  }

  static Problem unknownCode() {
    return ProblemType.NOT_FOUND.because(
        "No link has this address. Check it for a typing mistake: capital letters can matter.");
  }

  /** Completes with a verdict, or throws or fails with a problem. It does not block. */
  CompletableFuture<Verdict> admit(CachedLink link, Visitor visitor) {
    long now = System.currentTimeMillis();
    if (link.deleted()) {
      throw ProblemType.DELETED.because(
          "Its owner has removed it. Ask whoever sent it for a new one.");
    } else if (link.blocked()) {
      throw ProblemType.BLOCKED.because("The people who run this service have turned it off.");
    }
    Problem closure = closureOf(link, now);
    // A fallback is a destination like the others, so it is for those whom the link admits.
    if (closure != null
        && (link.terms().fallback() == null || !choosesVisitors(link.terms(), now))) {
      throw closure;
    } else if (closure == null
        && !Methods.reads(visitor.method())
        && !visitor.sentForm()
        && !Methods.isPassedOn(visitor.method(), link.terms())) {
      throw Methods.refusal();
    } else if (isOpen(link, now)) {
      return CompletableFuture.completedFuture(Verdict.FOLLOW);
    } else if (!freshness.vouchesForProtectedLinks() || !capacity.tryAcquire()) {
      throw ProblemType.UNAVAILABLE.because(
          "Access to this link cannot be checked right now. Try again shortly.");
    }
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            applyRestrictions(link, visitor, now);
            if (closure != null) {
              throw closure;
            }
            // Last, so that a visit refused for any other reason costs nothing.
            return spendVisit(link, visitor);
          } finally {
            capacity.release();
          }
        },
        Thread::startVirtualThread);
  }

  /** Why it serves nobody at this time, if so. */
  private static @Nullable Problem closureOf(CachedLink link, long now) {
    if (link.terms().startsAfter(now)) {
      return unknownCode();
    } else if (link.terms().isSwitchedOff()) {
      return ProblemType.DISABLED.because(
          "Its owner has paused it. Try again later, or ask whoever sent it.");
    }
    return link.hasEnded(now)
        ? ProblemType.EXPIRED.because(
            "It was made to last for a limited time. Ask whoever sent it for a new one.")
        : null;
  }

  private static boolean choosesVisitors(LinkTerms terms, long now) {
    return Stream.of(Restriction.values())
        .anyMatch(restriction -> restriction.choosesVisitors() && restriction.isOn(terms, now));
  }

  private void applyRestrictions(CachedLink link, Visitor visitor, long now) {
    for (Restriction restriction : Restriction.values()) {
      if (restriction.isOn(link.terms(), now)) {
        switch (restriction) {
          case PRIVATE -> checkAccount(link, visitor);
          case PASSWORD -> checkPassword(link, visitor);
          case START, CLICK_LIMIT -> {} // They do not ask who the visitor is.
        }
      }
    }
  }

  private void checkAccount(CachedLink link, Visitor visitor) {
    Caller caller =
        callers
            .identify(visitor.credential())
            .orElseThrow(
                () ->
                    ProblemType.UNAUTHENTICATED.because(
                        "This link is private. Sign in to follow it."));
    ObjectId account = caller.accountId();
    if (!account.equals(link.owner())
        && !link.terms().viewers().contains(account)
        && !seats.isMember(caller, link.owner())) {
      throw ProblemType.FORBIDDEN.because(
          "This link is private, and it has not been shared with your account.");
    }
  }

  private void checkPassword(CachedLink link, Visitor visitor) {
    String hash = link.terms().passwordHash();
    String password = visitor.password();
    if (password.isEmpty()) {
      throw ProblemType.PASSWORD_REQUIRED.because(
          "Give the password that came with the link to go on.");
    }
    limits.take(Limit.LINK_PASSWORD, visitor.address(), 1);
    if (password.length() > Passwords.LONGEST || !passwords.matches(password, hash)) {
      throw ProblemType.WRONG_PASSWORD.because("That is not this link's password. Try again.");
    }
  }

  private Verdict spendVisit(CachedLink link, Visitor visitor) {
    Long most = link.terms().maxClicks();
    if (most == null) {
      return Verdict.FOLLOW;
    } else if (visitor.isPreview()) {
      if (usedClicks.anyLeft(link.id(), most)) {
        return Verdict.WITHHOLD;
      }
    } else if (usedClicks.spend(link.id(), most)) {
      return Verdict.FOLLOW;
    }
    throw ProblemType.USED_UP.because(
        "It was made for a limited number of visits. Ask whoever sent it for a new one.");
  }
}
