package io.tinyhop.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A link in the model. Steps name it by its number. */
final class Link {
  /** Starts a code that Tinyhop chose. */
  static final String GENERATED = "#";

  /** Its stages, in the order in which they can follow. Only a deleted link can go back. */
  enum Life {
    LIVE,
    DELETED,
    ERASED,
    PURGED
  }

  final int number;
  final Site site;

  /** The current one, then the former ones. */
  final List<String> codes = new ArrayList<>();

  /** The words of every destination that it has had. */
  final Set<Integer> words = new HashSet<>();

  /** The owners whose list it has left. */
  final Set<Party> leftOwners = new HashSet<>();

  Party owner;
  Terms terms;
  Life life = Life.LIVE;
  boolean blockedByHand;
  boolean wasRenamed;

  /** From when a deleted link waits for the purge. */
  Instant endedAt;

  int importedClicks;
  int visits;
  int erasures;

  /** Of its click limit, which an erasure does not give back. */
  int spent;

  Link(int number, Party owner, Site site, String code, Terms terms) {
    this.number = number;
    this.owner = owner;
    this.site = site;
    this.terms = terms;
    codes.add(code);
  }

  String code() {
    return codes.getFirst();
  }

  /** Stands for a generated code until the stack has told it. */
  static String unknownCode(int number) {
    return GENERATED + "?" + number;
  }

  boolean has(String code) {
    return codes.stream().map(site::fold).anyMatch(site.fold(code)::equals);
  }

  boolean isLive() {
    return life == Life.LIVE;
  }

  int clicks() {
    return importedClicks + visits;
  }

  boolean isUsedUp() {
    return spent >= terms.number("maxClicks", Integer.MAX_VALUE);
  }

  boolean hasExpired(Instant now) {
    return !terms.time("expiresAt").isAfter(now);
  }

  boolean isScheduled(Instant now) {
    return terms.has("startsAt") && terms.time("startsAt").isAfter(now);
  }

  /** Whether shares and previews must keep its address and destinations to themselves. */
  boolean isHidden(Instant now) {
    return terms.isProtected() || isScheduled(now);
  }

  /** From when it waits for the purge, or {@link Instant#MAX}. One with a fallback still serves. */
  Instant end() {
    return switch (life) {
      case LIVE -> terms.has("fallbackUrl") ? Instant.MAX : terms.time("expiresAt");
      case DELETED, ERASED -> endedAt;
      case PURGED -> Instant.MAX;
    };
  }

  /** Leaves its owner's list, and waits for the purge from {@code latest} or an earlier end. */
  void end(Life next, Instant latest) {
    endedAt = end().isBefore(latest) ? end() : latest;
    leftOwners.add(owner);
    life = next;
  }

  @Override
  public String toString() {
    return "link " + number + " (" + site + " " + codes + ")";
  }
}
