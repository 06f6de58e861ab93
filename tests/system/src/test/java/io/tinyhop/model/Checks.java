package io.tinyhop.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Reply;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds a world to its model. The model answers every probe after every step. The stack is asked
 * those whose answer has changed and one other, and at the end of the history all of them.
 */
final class Checks {
  /** Far more than is promised for visits and lists, since this is no test of speed. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** For clicks, events, imports and handovers, which all worlds queue for. */
  static final Duration PATIENCE_FOR_QUEUES = Duration.ofSeconds(60);

  /** Promise 4. */
  private static final Duration ACCESS_ENDS_WITHIN = Duration.ofSeconds(10);

  /** No request is sent so shortly before a link starts, expires or is purged. */
  private static final Duration MARGIN = Duration.ofSeconds(3);

  /**
   * A question to the stack. {@code ask} throws a violation, and need not run again while {@code
   * expected} stays the same.
   */
  private record Probe(String name, Object expected, Runnable ask) {}

  private final World world;
  private final Listings listings;

  /** What the stack was last seen to agree with, the oldest first. */
  private final LinkedHashMap<String, Object> confirmed = new LinkedHashMap<>();

  private Map<By, Role> rights = Map.of();
  private boolean isAccessChanging;

  Checks(World world) {
    this.world = world;
    listings = new Listings(world);
  }

  /** Nothing can be wrong yet. */
  void begin() {
    rights = rights();
    probes().forEach(probe -> confirmed.put(probe.name(), probe.expected()));
  }

  void afterStep() {
    confirmed.pollFirstEntry();
    settle();
  }

  /** In a way that the callers' roles do not show. */
  void expectAccessToChange() {
    isAccessChanging = true;
  }

  /** Promise 2: a refused request changes nothing. */
  void doubt(Party owner) {
    confirmed.keySet().removeIf(name -> name.startsWith(owner + "'s"));
  }

  /** Returns when the stack agrees with the model, and nothing is about to change by itself. */
  void settle() {
    await(this::probes, PATIENCE);
  }

  void awaitTotals() {
    await(() -> Stream.concat(probes(), totals()), PATIENCE_FOR_QUEUES);
  }

  void atTheEnd() {
    confirmed.clear();
    await(
        () -> Stream.of(totals(), probes(), sharedTotals(), replays()).flatMap(probes -> probes),
        PATIENCE_FOR_QUEUES);
  }

  /** Promise 7. */
  void importElsewhere(Party owner, String export) {
    Model model = world.model;
    List<Link> exported = model.linksOf(owner, Link.Life.LIVE);
    World there = world.in(world.stage.elsewhere());
    Party host = owner.isTeam() ? Party.STRANGER : owner;
    List<Party> guests =
        Party.PEOPLE.stream()
            .filter(
                person ->
                    model.people.exists(person)
                        && (person == owner
                            || exported.stream()
                                .anyMatch(
                                    link ->
                                        link.terms.list("viewers", Party.class).contains(person))))
            .toList();
    guests.forEach(there::provide);
    if (owner.isTeam()) {
      there.keep(
          owner,
          there
              .request(host.own(), "POST /api/teams")
              .json(Map.of("name", owner.name()))
              .send()
              .expect(201));
    }
    Step.Outcome imported = Api.importFile(there, host.in(owner), export, exported.size());
    if (!imported.isAccepted()) {
      throw Violation.of(
          "promise 7: an export does not come in whole", imported.reply() + " of\n" + export);
    }
    await(
        () ->
            exported.stream()
                .filter(Link::isLive)
                .map(
                    link ->
                        new Probe(
                            link + " elsewhere",
                            model.stateOf(link),
                            () -> {
                              Reply read =
                                  there.request(host.in(owner), "GET /api/links/{}", link).send();
                              if (read.status() != 200) {
                                throw Violation.of(
                                    "promise 7: an exported link is missing", link + ": " + read);
                              }
                              there.checks.listings.checkWhole(
                                  link, read.json(), true, "promise 7: an imported link");
                              for (String code : link.codes) {
                                for (Party visitor :
                                    Stream.concat(
                                            Stream.of(Party.NOBODY),
                                            guests.stream()
                                                .filter(
                                                    guest ->
                                                        model.people.isActive(guest)
                                                            && (guest == owner
                                                                || link.terms
                                                                    .list("viewers", Party.class)
                                                                    .contains(guest))))
                                        .toList()) {
                                  there.visit(
                                      visitor,
                                      link.site,
                                      code,
                                      Way.HEAD,
                                      Visits.answers(model, visitor, link, "", Way.HEAD));
                                }
                              }
                            })),
        PATIENCE);
  }

  private void await(Supplier<Stream<Probe>> probes, Duration patience) {
    Instant deadline = Instant.MIN;
    for (int pause = 50; ; pause = Math.min(pause * 2, 1500)) {
      if (letTimePass() || deadline.equals(Instant.MIN)) {
        deadline = Instant.now().plus(patience);
      }
      Instant began = Instant.now();
      Violation first = null;
      for (Probe probe : probes.get().toList()) {
        try {
          if (!probe.expected().equals(confirmed.get(probe.name()))) {
            probe.ask().run();
            confirmed.putLast(probe.name(), probe.expected());
          }
        } catch (Violation violation) {
          if (violation.isFinal) {
            throw violation;
          }
          first = first == null ? violation : first;
        }
      }
      searchForLeaks();
      if (first == null && !isAboutToChange()) {
        return;
      } else if (first != null && began.isAfter(deadline)) {
        throw first;
      }
      World.sleepUntil(Instant.now().plusMillis(pause));
    }
  }

  /**
   * Waits out access that has ended, and whatever is about to change. Returns whether it waited.
   */
  private boolean letTimePass() {
    Model model = world.model;
    for (boolean hasWaited = false; ; hasWaited = true) {
      boolean purged = model.advanceTo(Instant.now().truncatedTo(ChronoUnit.MILLIS));
      Map<By, Role> before = rights;
      rights = rights();
      // A key of an account that is enabled again takes as long to come back.
      if (isAccessChanging
          || before.keySet().stream()
              .anyMatch(
                  by ->
                      by.isSession()
                          ? !rights.get(by).includes(before.get(by))
                          : rights.get(by) != before.get(by))) {
        isAccessChanging = false;
        World.sleepUntil(Instant.now().plus(ACCESS_ENDS_WITHIN));
      } else if (isAboutToChange()) {
        World.sleepUntil(model.nextMoment().plusMillis(1));
      } else {
        return hasWaited || purged;
      }
    }
  }

  private boolean isAboutToChange() {
    return world.model.nextMoment().isBefore(Instant.now().plus(MARGIN));
  }

  private Map<By, Role> rights() {
    People people = world.model.people;
    return people.callers().stream().collect(Collectors.toMap(by -> by, people::roleOf));
  }

  /** Promises 3 and 4. */
  private void searchForLeaks() {
    Model model = world.model;
    model.webhooks.forEach(
        (number, webhook) ->
            world
                .inbox(number)
                .news()
                .forEach(
                    event ->
                        world.heard.add(
                            new World.Heard(
                                webhook,
                                world.wordsIn(event.toString()),
                                webhook.works()
                                    ? "a webhook"
                                    : "a webhook that should have stopped",
                                event))));
    for (World.Heard heard : world.heard) {
      for (int word : heard.words()) {
        if (!model.secrets.mayKnow(heard.audience(), word)) {
          throw Violation.of(
              "promises 3 and 4: " + heard.source() + " leaks a destination",
              heard.audience() + " was told word " + word + ": " + heard.text());
        }
      }
    }
    world.heard.clear();
  }

  /** Lists come first, since they tell the codes that the visits need. */
  private Stream<Probe> probes() {
    return Stream.of(lists(false), access(), visits(), shares(false), webhooks())
        .flatMap(probes -> probes);
  }

  private Stream<Probe> totals() {
    return lists(true);
  }

  private Stream<Probe> sharedTotals() {
    return shares(true);
  }

  private Stream<Probe> lists(boolean isCounted) {
    Model model = world.model;
    return Party.OWNERS.stream()
        .flatMap(owner -> model.people.someone(owner, Role.VIEWER).stream())
        .flatMap(
            reader ->
                Stream.of(Link.Life.LIVE, Link.Life.DELETED)
                    .flatMap(
                        life -> {
                          List<Link> links = model.linksOf(reader.owner(), life);
                          var expected =
                              links.stream()
                                  .map(
                                      link ->
                                          List.of(
                                              link,
                                              link.terms,
                                              model.listed(link),
                                              model.stateOf(link),
                                              link.erasures,
                                              isCounted ? link.clicks() : 0))
                                  .toList();
                          return isCounted && links.stream().allMatch(link -> link.visits == 0)
                              ? Stream.empty()
                              : Stream.of(
                                  new Probe(
                                      reader.owner()
                                          + "'s "
                                          + life
                                          + (isCounted ? " totals" : " links"),
                                      expected,
                                      () -> listings.check(reader, life, isCounted)));
                        }));
  }

  /** Promise 4. These are asked only when its time is up, so they get no second try. */
  private Stream<Probe> access() {
    People people = world.model.people;
    Stream<Probe> callers =
        people.callers().stream()
            .map(
                by -> {
                  boolean mayRead = people.roleOf(by) != Role.NONE;
                  return new Probe(
                      "access of " + by,
                      mayRead,
                      () -> {
                        Reply reply =
                            world.request(by, "GET /api/links").query("limit", "1").send();
                        if (mayRead != (reply.status() == 200)) {
                          throw Violation.of(
                              "promise 4: "
                                  + (by.isSession() ? "a person" : "a key")
                                  + (mayRead ? " has lost access" : " keeps access"),
                              by + ": " + reply);
                        }
                      });
                });
    Stream<Probe> teams =
        Party.TEAMS.stream()
            .filter(people::exists)
            .map(
                team -> {
                  Map<String, String> members =
                      people.membersOf(team).entrySet().stream()
                          .collect(
                              Collectors.toMap(
                                  member -> world.username(member.getKey()),
                                  member -> member.getValue().label()));
                  return new Probe(
                      team + "'s members",
                      members,
                      () -> {
                        JsonNode items =
                            world
                                .manage(Party.ADMIN.in(team), "GET /api/teams/{}/members")
                                .send()
                                .json()
                                .path("items");
                        if (!members.equals(
                            items
                                .valueStream()
                                .collect(
                                    Collectors.toMap(
                                        item -> item.path("username").asText(),
                                        item -> item.path("role").asText())))) {
                          throw Violation.of(
                              "promise 4: a team has the wrong members", members + ": " + items);
                        }
                      });
                });
    return Stream.concat(callers, teams);
  }

  private Stream<Probe> visits() {
    Model model = world.model;
    var probes = new ArrayList<Probe>();
    for (Site site : Site.values()) {
      Stream<String> generated =
          model.links.values().stream()
              .filter(link -> link.site == site)
              .flatMap(
                  link ->
                      link.codes.stream()
                          .filter(
                              code ->
                                  code.startsWith(Link.GENERATED)
                                      && !code.equals(Link.unknownCode(link.number))));
      for (String path : Stream.concat(Addresses.PATHS.stream(), generated).distinct().toList()) {
        Link holder = model.addresses.holder(site, path);
        boolean isPrivate = holder != null && holder.isLive() && holder.terms.has("private");
        for (Party visitor :
            isPrivate
                ? List.of(Party.NOBODY, Party.ANN, Party.BOB, Party.CY)
                : model.isForStaff(site)
                    ? List.of(Party.NOBODY, Party.STRANGER)
                    : List.of(Party.NOBODY)) {
          Set<Visits.Answer> right = Visits.answers(model, visitor, site, path, Way.HEAD);
          probes.add(
              new Probe(
                  visitor + " at " + site + " " + path,
                  right,
                  () -> world.visit(visitor, site, path, Way.HEAD, right)));
        }
      }
    }
    return probes.stream();
  }

  private Stream<Probe> shares(boolean isCounted) {
    Model model = world.model;
    return model.shares.entrySet().stream()
        .map(
            entry -> {
              Model.Share share = entry.getValue();
              boolean isOpen = share.works() && (share.link == null || share.link.isLive());
              List<Link> links = isOpen ? model.linksIn(share) : List.of();
              Set<String> named =
                  links.stream()
                      .filter(link -> !link.isHidden(model.now) && !model.isForStaff(link.site))
                      .map(link -> world.hostOf(link.site) + "/" + world.spell(link.code()))
                      .collect(Collectors.toSet());
              int clicks = links.stream().mapToInt(link -> link.visits).sum();
              String kind = share.link == null ? "a tag's share" : "a link's share";
              return new Probe(
                  "share " + entry.getKey() + (isCounted ? "'s total" : ""),
                  List.of(isOpen, links, named, isCounted ? clicks : 0),
                  () -> {
                    Reply reply =
                        world
                            .request(
                                Party.NOBODY.own(),
                                "GET /api/shared/{}",
                                world.kept(entry.getKey(), "token"))
                            .send();
                    String detail =
                        "share "
                            + entry.getKey()
                            + " is of "
                            + links
                            + ", with "
                            + clicks
                            + " clicks: "
                            + reply;
                    if (reply.status() != (isOpen ? 200 : 404)) {
                      throw share.isPaused
                          ? Violation.of(
                              "promise 4: " + kind + " outlasts its maker's access, or a pause",
                              detail)
                          : Violation.soFar(
                              "promise 3: " + kind + (isOpen ? " is gone" : " has not ended"),
                              detail);
                    } else if (!isOpen) {
                      return;
                    }
                    JsonNode page = reply.json();
                    if (!page.findValues("shortUrl").stream()
                        .filter(JsonNode::isTextual)
                        .map(url -> URI.create(url.asText()))
                        .allMatch(url -> named.contains(url.getHost() + url.getPath()))) {
                      throw Violation.soFar(
                          "promise 3: " + kind + " names a link that it must not", detail);
                    }
                    int shown = page.required("clicks").asInt();
                    if (shown > clicks || (isCounted && shown < clicks)) {
                      throw Violation.soFar(
                          "promises 3 and 8: "
                              + kind
                              + " has too "
                              + (shown > clicks ? "many" : "few")
                              + " clicks",
                          detail);
                    }
                  });
            });
  }

  private Stream<Probe> webhooks() {
    Model model = world.model;
    return Party.OWNERS.stream()
        .flatMap(owner -> model.people.someone(owner, Role.EDITOR).stream())
        .flatMap(
            reader -> {
              Map<String, Boolean> paused = new HashMap<>();
              model.webhooks.forEach(
                  (number, webhook) -> {
                    if (webhook.owner() == reader.owner() && !webhook.hasEnded) {
                      paused.put(world.kept(number, "id"), webhook.isPaused);
                    }
                  });
              return paused.isEmpty()
                  ? Stream.empty()
                  : Stream.of(
                      new Probe(
                          "webhooks of " + reader.owner(),
                          paused,
                          () -> {
                            JsonNode items =
                                world
                                    .request(reader, "GET /api/webhooks")
                                    .send()
                                    .json()
                                    .path("items");
                            if (!paused.equals(
                                items
                                    .valueStream()
                                    .collect(
                                        Collectors.toMap(
                                            item -> item.path("id").asText(),
                                            item -> item.path("paused").asBoolean())))) {
                              throw Violation.soFar(
                                  "promise 4: the wrong webhooks are paused",
                                  paused + ": " + items);
                            }
                          }));
            });
  }

  private Stream<Probe> replays() {
    Model model = world.model;
    return model.webhooks.entrySet().stream()
        .filter(entry -> entry.getValue().works())
        .map(
            entry -> {
              List<JsonNode> events = world.inbox(entry.getKey()).events();
              return new Probe(
                  "replay " + entry.getKey(),
                  List.of(events.size(), model.listOf(entry.getValue().owner(), Link.Life.LIVE)),
                  () -> Events.replay(world, listings, entry.getValue(), events));
            });
  }
}
