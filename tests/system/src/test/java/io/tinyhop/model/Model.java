package io.tinyhop.model;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a world must be like after some steps, by the manual. It sends no request. */
final class Model {
  /** The stack's {@code TINYHOP_PURGE_AFTER}. */
  static final Duration PURGE_AFTER = Duration.ofSeconds(25);

  /** A webhook or a share: it works only while its maker keeps the owner. */
  abstract static class Setup {
    By maker;
    boolean isPaused;
    boolean hasEnded;

    Party owner() {
      return maker.owner();
    }

    boolean works() {
      return !isPaused && !hasEnded;
    }
  }

  static final class Webhook extends Setup {
    /** When it was made or last resumed, and the list to which its events are to be applied. */
    Instant since;

    Map<Link, Listed> listThen;
  }

  /** Of a link, or else of a tag on one domain or, with none, on both. */
  static final class Share extends Setup {
    Link link;
    String tag;
    Site site;
  }

  /** What a list or an event says of a link, but for what can change with no event. */
  record Listed(Site site, List<String> codes, Terms terms, boolean isBlocked) {}

  final People people = new People();
  final Addresses addresses = new Addresses(this);
  final Secrets secrets = new Secrets();
  final Map<Integer, Link> links = new TreeMap<>();
  final Map<Integer, Webhook> webhooks = new TreeMap<>();
  final Map<Integer, Share> shares = new TreeMap<>();
  final Set<Host> blockedHosts = EnumSet.noneOf(Host.class);

  /** The team for which {@link Site#CASELESS} is kept, or null. */
  Party keeper;

  /** Of {@link Site#CASELESS}. With no allowed host, its links may lead anywhere. */
  boolean isStaffOnly;

  Host allowedHost;

  /** Those whose links an admin has blocked. */
  final Set<Party> blockedAccounts = EnumSet.noneOf(Party.class);

  boolean hasMovedOut;
  Instant now;

  Model(Instant start) {
    now = start;
  }

  /** Null for one that was never made, or is purged. */
  Link link(int number) {
    Link link = links.get(number);
    return link == null || link.life == Link.Life.PURGED ? null : link;
  }

  List<Link> linksOf(Party owner, Link.Life life) {
    return links.values().stream()
        .filter(link -> link.owner == owner && link.life == life)
        .toList();
  }

  List<Link> tagged(Party owner, String tag) {
    return linksOf(owner, Link.Life.LIVE).stream()
        .filter(link -> link.terms.tags().contains(tag))
        .toList();
  }

  List<Link> linksIn(Share share) {
    return share.link != null
        ? List.of(share.link)
        : tagged(share.owner(), share.tag).stream()
            .filter(link -> share.site == null || link.site == share.site)
            .toList();
  }

  boolean leadsToABlockedHost(Terms terms) {
    return terms.destinations().stream()
        .anyMatch(to -> blockedHosts.stream().anyMatch(host -> host.covers(to.host())));
  }

  boolean isBlocked(Link link) {
    return link.blockedByHand
        || (link.isLive()
            && (leadsToABlockedHost(link.terms) || blockedAccounts.contains(link.owner)));
  }

  boolean isForStaff(Site site) {
    return isStaffOnly && site == Site.CASELESS;
  }

  Verdict mayLeadFrom(Site site, Terms terms) {
    return Verdict.ALLOWED.refusedIf(
        site == Site.CASELESS
            && allowedHost != null
            && !terms.destinations().stream().allMatch(to -> allowedHost.covers(to.host())),
        "the domain does not allow its host");
  }

  Verdict mayWriteLinks(By by) {
    return people
        .may(by, Role.EDITOR)
        .refusedIf(blockedAccounts.contains(by.caller()), "the caller's links are blocked");
  }

  /** The link's {@code state}: the first that applies. */
  String stateOf(Link link) {
    if (!link.isLive()) {
      return "deleted";
    } else if (isBlocked(link)) {
      return "blocked";
    } else if (link.terms.has("disabled")) {
      return "disabled";
    } else if (link.hasExpired(now)) {
      return "expired";
    } else if (link.isScheduled(now)) {
      return "scheduled";
    }
    return link.isUsedUp() ? "used-up" : "active";
  }

  Listed listed(Link link) {
    // A viewer goes with their account.
    Terms terms = link.terms.with(Fields.of("viewers", null), now);
    return new Listed(link.site, List.copyOf(link.codes), terms, link.isLive() && isBlocked(link));
  }

  Map<Link, Listed> listOf(Party owner, Link.Life life) {
    var list = new LinkedHashMap<Link, Listed>();
    linksOf(owner, life).forEach(link -> list.put(link, listed(link)));
    return list;
  }

  void handOver(List<Link> moved, Party to) {
    for (Link link : moved) {
      link.blockedByHand |= link.isLive() && blockedAccounts.contains(link.owner);
      link.leftOwners.add(link.owner);
      link.owner = to;
      shares.values().stream()
          .filter(share -> share.link == link)
          .forEach(share -> share.hasEnded = true);
    }
  }

  /** Deleted links too. */
  List<Link> allLinksOf(Party owner) {
    return Stream.of(Link.Life.LIVE, Link.Life.DELETED)
        .flatMap(life -> linksOf(owner, life).stream())
        .toList();
  }

  /** Deletes an account or a team. With no heir, its links are erased. */
  void erase(Party owner, Party heir) {
    if (heir != null) {
      handOver(allLinksOf(owner), heir);
    }
    allLinksOf(owner).forEach(link -> link.end(Link.Life.ERASED, now));
    setups().filter(setup -> setup.owner() == owner).forEach(setup -> setup.hasEnded = true);
    people.deleted.add(owner);
    people.endKeysOf(owner);
    people.teams.keySet().forEach(team -> people.setRole(team, owner, Role.NONE));
    people.teams.computeIfPresent(owner, (_, _) -> new EnumMap<>(Party.class));
  }

  /**
   * Draws what follows from the last step, and from the time. Returns whether a link was purged.
   */
  boolean advanceTo(Instant time) {
    now = time;
    people.keys.values().forEach(key -> key.hasEnded |= !key.expiresAt.isAfter(now));
    setups().forEach(setup -> setup.isPaused |= people.roleOf(setup.maker) == Role.NONE);
    secrets.spread(this);
    List<Link> due = links.values().stream().filter(link -> !purgeOf(link).isAfter(now)).toList();
    due.forEach(link -> link.end(Link.Life.PURGED, now));
    return !due.isEmpty();
  }

  /** The coming times at which a link starts or expires, or a key ends. */
  Stream<Instant> deadlines() {
    return Stream.concat(
            links.values().stream()
                .filter(link -> link.life != Link.Life.PURGED)
                .flatMap(
                    link -> Stream.of(link.terms.time("startsAt"), link.terms.time("expiresAt"))),
            people.keys.values().stream().filter(key -> !key.hasEnded).map(key -> key.expiresAt))
        .filter(time -> time.isAfter(now));
  }

  Stream<Instant> purges() {
    return links.values().stream().map(Model::purgeOf);
  }

  /** When something next changes by itself, or {@link Instant#MAX}. */
  Instant nextMoment() {
    return Stream.concat(deadlines(), purges()).min(Comparator.naturalOrder()).orElse(Instant.MAX);
  }

  private static Instant purgeOf(Link link) {
    return link.end().equals(Instant.MAX) ? Instant.MAX : link.end().plus(PURGE_AFTER);
  }

  private Stream<Setup> setups() {
    return Stream.concat(webhooks.values().stream(), shares.values().stream());
  }
}
