package io.tinyhop.model;

import io.tinyhop.links.rules.Visit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Makes the history of a seed. It runs a model of its own, so that most steps are sent by someone
 * who may, and name something that exists. The rest must be refused.
 */
final class Generator implements LinkSteps, AccessSteps, AdminSteps, SharingSteps, ReadingSteps {
  private static final int STEPS = 30;

  private static final List<String> TAGS = List.of("spring", "sale");

  /** Waiting costs no work, but bounds how soon a run can end. */
  private static final Duration MOST_WAITING = Duration.ofSeconds(45);

  /** A kind of step, and how often it is chosen. Those that cost a password's hash are rare. */
  private record Kind(Class<? extends Step> type, int weight, Function<Generator, Step> maker) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind(Create.class, 34, Generator::create),
          new Kind(Edit.class, 26, Generator::edit),
          new Kind(Edit.class, 3, Generator::setRulesAsShlink),
          new Kind(
              Rename.class,
              10,
              g ->
                  g.onLink(
                      Link.Life.LIVE,
                      (link, by) -> new Rename(link, by, g.any(Addresses.ALIASES)))),
          new Kind(
              Delete.class,
              16,
              g -> g.onLink(Link.Life.LIVE, (link, by) -> new Delete(link, by, g.editingApi(by)))),
          new Kind(Restore.class, 10, g -> g.onLink(Link.Life.DELETED, Restore::new)),
          new Kind(
              EraseClicks.class,
              7,
              g ->
                  g.onLink(
                      g.chance(80) ? Link.Life.LIVE : Link.Life.DELETED,
                      (link, by) ->
                          new EraseClicks(
                              link, by, g.chance(50) ? Api.TINYHOP : g.editingApi(by)))),
          new Kind(
              SetFace.class,
              1,
              g -> new SetFace(g.admin(), g.any(List.of("full", "unless-declined", "totals")))),
          new Kind(HandOver.class, 7, Generator::handOver),
          new Kind(Retag.class, 7, g -> g.retag(Api.TINYHOP, false)),
          new Kind(Retag.class, 3, g -> g.retag(Api.TINYHOP, true)),
          new Kind(Retag.class, 3, g -> g.retag(Api.SHLINK, false)),
          new Kind(Retag.class, 2, g -> g.retag(Api.SHLINK, true)),
          new Kind(MakeTeam.class, 4, g -> new MakeTeam(g.any(Party.PEOPLE), g.any(Party.TEAMS))),
          new Kind(
              SetRole.class,
              8,
              g ->
                  new SetRole(
                      g.manager(g.team()),
                      g.chance(40) ? Party.BOB : g.any(Party.PEOPLE),
                      g.chance(50) ? Role.NONE : g.role())),
          new Kind(Invite.class, 3, g -> new Invite(g.next(), g.manager(g.team()), g.role())),
          new Kind(
              Join.class,
              8,
              g -> new Join(g.anyOf(g.model.people.invitations), g.any(Party.PEOPLE))),
          new Kind(
              RevokeInvitation.class,
              8,
              g -> new RevokeInvitation(g.anyOf(g.model.people.invitations), g.manager(g.team()))),
          new Kind(
              MakeKey.class,
              3,
              g ->
                  new MakeKey(
                      g.next(),
                      g.session(g.owner(), Role.OWNER),
                      g.chance(80),
                      g.chance(25) ? Moment.SOON : null)),
          new Kind(RevokeKey.class, 3, Generator::revokeKey),
          new Kind(
              Disable.class,
              1,
              g ->
                  g.model.people.disabled.isEmpty()
                      ? new Disable(g.admin(), g.any(Party.PEOPLE), true)
                      : new Disable(g.admin(), g.any(g.model.people.disabled), false)),
          new Kind(ResetPassword.class, 1, g -> new ResetPassword(g.admin(), g.any(Party.PEOPLE))),
          new Kind(
              DeleteAccount.class,
              1,
              g -> new DeleteAccount(g.any(Party.PEOPLE).own(), g.chance(75), g.heir())),
          new Kind(
              DeleteAccount.class,
              1,
              g -> new DeleteAccount(Party.ADMIN.in(g.any(Party.PEOPLE)), true, g.heir())),
          new Kind(DeleteTeam.class, 3, g -> new DeleteTeam(g.manager(g.team()), g.heir())),
          new Kind(BlockLink.class, 6, g -> new BlockLink(g.link(Link.Life.LIVE), g.admin(), true)),
          new Kind(BlockLink.class, 10, Generator::unblockLink),
          new Kind(BlockHost.class, 8, Generator::blockHost),
          new Kind(
              KeepDomain.class,
              1,
              g -> new KeepDomain(g.admin(), g.model.keeper == null ? g.team() : null)),
          new Kind(KeepForStaff.class, 3, g -> new KeepForStaff(g.admin(), !g.model.isStaffOnly)),
          new Kind(
              AllowHost.class,
              2,
              g ->
                  new AllowHost(
                      g.admin(),
                      g.model.allowedHost == null ? g.any(List.of(Host.values())) : null)),
          new Kind(
              BlockAccount.class,
              2,
              g ->
                  g.model.blockedAccounts.isEmpty()
                      ? new BlockAccount(g.admin(), g.chance(60) ? Party.ANN : Party.BOB, true)
                      : new BlockAccount(g.admin(), g.any(g.model.blockedAccounts), false)),
          new Kind(
              Lapse.class,
              1,
              g -> new Lapse(Party.ANN, !g.model.people.lapsed.contains(Party.ANN))),
          new Kind(
              Subscribe.class, 3, g -> new Subscribe(g.next(), g.caller(g.owner(), Role.EDITOR))),
          new Kind(
              PauseWebhook.class,
              3,
              g ->
                  g.onSetup(
                      g.model.webhooks,
                      (number, by) -> new PauseWebhook(number, by, g.chance(50)))),
          new Kind(MoveWebhook.class, 2, g -> g.onSetup(g.model.webhooks, MoveWebhook::new)),
          new Kind(RefuseTest.class, 1, g -> g.onSetup(g.model.webhooks, RefuseTest::new)),
          new Kind(Unsubscribe.class, 1, g -> g.onSetup(g.model.webhooks, Unsubscribe::new)),
          new Kind(
              ShareLink.class,
              6,
              g -> g.onLink(Link.Life.LIVE, (link, by) -> new ShareLink(g.next(), by, link))),
          new Kind(
              ShareTag.class,
              6,
              g ->
                  g.onTag(
                      (by, tag) ->
                          new ShareTag(
                              g.next(),
                              by,
                              tag,
                              g.chance(60) ? null : g.any(List.of(Site.values()))))),
          new Kind(
              PauseShare.class,
              5,
              g ->
                  g.onSetup(
                      g.model.shares, (number, by) -> new PauseShare(number, by, g.chance(50)))),
          new Kind(Unshare.class, 3, g -> g.onSetup(g.model.shares, Unshare::new)),
          new Kind(Visit.class, 8, Generator::visit),
          new Kind(Follow.class, 26, Generator::follow),
          new Kind(Follow.class, 8, Generator::postPassword),
          new Kind(Read.class, 12, Generator::read),
          new Kind(
              MoveOut.class,
              2,
              g -> new MoveOut(g.caller(g.owner(), Role.VIEWER), g.any(List.of("csv", "jsonl")))),
          new Kind(Wait.class, 12, g -> new Wait(g.chance(40))));

  /** Each field of a link, and a choice of values. */
  private static final Map<String, Function<Generator, Fields>> FIELDS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("url", g -> Fields.of("url", g.newDestination())),
              Map.entry(
                  "title", g -> Fields.of("title", g.chance(80) ? "Title " + g.next() : null)),
              Map.entry(
                  "tags",
                  g ->
                      Fields.of(
                          "tags",
                          g.chance(20) ? TAGS : g.chance(20) ? List.of() : List.of(g.any(TAGS)))),
              Map.entry(
                  "private",
                  g ->
                      g.chance(75)
                          ? Fields.of("private", true)
                          : Fields.of("private", false, "viewers", List.of())),
              Map.entry(
                  "viewers",
                  g -> Fields.of("private", true, "viewers", List.of(g.any(Party.PEOPLE)))),
              // Seldom, as each costs a hash.
              Map.entry("password", g -> Fields.of("password", g.chance(30) ? true : null)),
              Map.entry(
                  "maxClicks",
                  g -> Fields.of("maxClicks", g.chance(80) ? g.any(List.of(1, 2, 3)) : null)),
              Map.entry(
                  "expiresAt",
                  g -> Fields.of("expiresAt", g.chance(70) ? Moment.SOON : Moment.LATER)),
              Map.entry("neverExpires", _ -> Fields.of("neverExpires", true)),
              Map.entry(
                  "startsAt",
                  g ->
                      Fields.of("startsAt", g.chance(20) ? null : g.any(List.of(Moment.values())))),
              Map.entry("disabled", g -> Fields.of("disabled", g.chance(70))),
              Map.entry(
                  "fallbackUrl",
                  g -> Fields.of("fallbackUrl", g.chance(85) ? g.newDestination() : null)),
              Map.entry(
                  "rules",
                  g -> Fields.of("rules", g.chance(75) ? List.of(g.newDestination()) : null)),
              Map.entry(
                  "split",
                  g ->
                      Fields.of(
                          "split",
                          g.chance(60) ? List.of(g.newDestination(), g.newDestination()) : null)),
              Map.entry("forwardPath", g -> Fields.of("forwardPath", g.chance(80))),
              Map.entry("forwardQuery", g -> Fields.of("forwardQuery", g.chance(50))),
              Map.entry("overrideQuery", g -> Fields.of("overrideQuery", g.chance(50))),
              Map.entry("note", g -> Fields.of("note", g.chance(80) ? "Note " + g.next() : null)),
              Map.entry(
                  "card",
                  g ->
                      Fields.of("card", g.chance(80) ? Map.of("title", "Card " + g.next()) : null)),
              Map.entry("crawlable", g -> Fields.of("crawlable", g.chance(50))),
              Map.entry(
                  "redirectStatus",
                  g -> Fields.of("redirectStatus", g.any(List.of(301, 302, 307, 308))))));

  private final SplittableRandom random;
  private final Model model = new Model(Instant.EPOCH);
  private final List<Step> history = new ArrayList<>();

  /** A history keeps mostly to one owner, one domain and a few fields, so that its steps meet. */
  private final Party usualOwner;

  private final Site usualSite;
  private final List<String> usualFields;

  /** A kind of step that the history must have a success of. Seeds take the kinds in turn. */
  private final Kind favourite;

  private boolean hasFavourite;
  private int numbers;

  private Generator(SplittableRandom random, Kind favourite) {
    this.random = random;
    this.favourite = favourite;
    usualOwner = chance(60) ? Party.RED : Party.ANN;
    usualSite = any(List.of(Site.values()));
    usualFields =
        Stream.concat(
                Stream.generate(() -> any(FIELDS.keySet())).limit(3),
                any(
                    List.of(
                        List.of("forwardPath"),
                        List.of("private", "fallbackUrl", "disabled"),
                        List.of("tags", "startsAt"),
                        List.of("fallbackUrl", "expiresAt"),
                        List.of("password", "maxClicks")))
                    .stream())
            .toList();
  }

  static List<Step> historyOf(long seed) {
    var random = new SplittableRandom(seed);
    Kind favourite = KINDS.get(Math.floorMod(seed, KINDS.size()));
    for (int tries = 0; tries < 10_000; tries++) {
      var generator = new Generator(random, favourite);
      List<Step> history = generator.generate();
      if (generator.hasFavourite) {
        return history;
      }
    }
    throw new IllegalStateException("The model never accepts a step of " + favourite);
  }

  /** So many seeds in a row have every kind of step. */
  static int seedsForAllKinds() {
    return KINDS.size();
  }

  static List<String> kindsOfStep() {
    return KINDS.stream().map(kind -> kind.type().getSimpleName()).distinct().toList();
  }

  static Set<String> fields() {
    return FIELDS.keySet();
  }

  private List<Step> generate() {
    add(new MakeTeam(Party.ANN, Party.RED));
    add(new SetRole(Party.ADMIN.in(Party.RED), Party.BOB, chance(70) ? Role.EDITOR : role()));
    if (chance(85)) {
      add(new MakeKey(next(), Party.ANN.in(usualOwner), true, null));
    }
    if (chance(80)) {
      add(new Subscribe(next(), caller(usualOwner, Role.EDITOR)));
    }
    add(create());
    // Each history lacks some kinds of step and has much of others, which reaches further than an
    // even mix.
    List<Kind> urn =
        KINDS.stream()
            .flatMap(
                kind ->
                    Collections.nCopies(
                        kind.weight()
                            * any(
                                kind.type() == Create.class || kind.equals(favourite)
                                    ? List.of(1)
                                    : List.of(0, 1, 1, 1, 2, 3)),
                        kind)
                        .stream())
            .toList();
    while (history.size() < STEPS) {
      Kind kind = any(urn);
      hasFavourite |= add(kind.maker().apply(this)) && kind.equals(favourite);
    }
    return List.copyOf(history);
  }

  /** Returns whether the model accepts it. Half of the steps that it refuses are left out. */
  private boolean add(Step step) {
    Verdict.Kind verdict = step.verdict(model).kind();
    boolean hasWaitedEnough =
        step instanceof Wait
            && model.now.isAfter(Instant.EPOCH.plus(MOST_WAITING).minus(Model.PURGE_AFTER));
    if (verdict == Verdict.Kind.MOOT
        || hasWaitedEnough
        || (verdict == Verdict.Kind.REFUSED && chance(50))) {
      return false;
    } else if (verdict != Verdict.Kind.REFUSED) {
      step.apply(model);
      model.advanceTo(model.now.plusMillis(300));
    }
    history.add(step);
    return verdict != Verdict.Kind.REFUSED;
  }

  private Step create() {
    By by = caller(owner(), Role.EDITOR);
    Api api =
        any(
            Stream.of(
                    Api.TINYHOP,
                    Api.TINYHOP,
                    Api.BULK,
                    Api.TINYURL,
                    Api.IMPORT,
                    Api.SHLINK,
                    Api.SHLINK,
                    Api.SHLINK,
                    Api.YOURLS,
                    Api.YOURLS,
                    Api.YOURLS)
                .filter(choice -> choice.suits(by))
                .toList());
    Link earlier = model.link(link(chance(60) ? Link.Life.DELETED : Link.Life.LIVE));
    if (earlier != null && api != Api.IMPORT && chance(20)) {
      return new Create(
          next(), by, api, earlier.site, null, Fields.of("url", earlier.terms.to("url")));
    }
    String alias =
        api == Api.IMPORT || chance(70) ? any(chance(40) ? List.of("g") : Addresses.ALIASES) : null;
    Fields tags = chance(40) ? Fields.of("tags", List.of(any(TAGS))) : Fields.of();
    Fields fields =
        Fields.of("url", newDestination())
            .and(tags)
            .and(someFields(random.nextInt(alias == null ? 2 : 4)))
            .only(api::takes);
    return new Create(next(), by, api, site(), alias, fields);
  }

  private Step edit() {
    return onLink(
        Link.Life.LIVE,
        (link, by) -> {
          Api api = editingApi(by);
          Fields fields =
              chance(20) ? FIELDS.get("url").apply(this) : someFields(1 + random.nextInt(2));
          return new Edit(link, by, api, fields.only(api::takes));
        });
  }

  private Step setRulesAsShlink() {
    return onLink(
        Link.Life.LIVE,
        (link, by) ->
            new Edit(
                link,
                by,
                Api.SHLINK,
                Api.SHLINK.suits(by) ? FIELDS.get("rules").apply(this) : Fields.of()));
  }

  private Step postPassword() {
    Link link = model.link(link(Link.Life.LIVE));
    Party visitor = visitor();
    boolean leadsOn =
        link != null
            && Visits.answers(model, visitor, link.site, link.code(), Way.FORM).stream()
                .allMatch(answer -> answer.clicked() != null);
    return new Follow(visitor, leadsOn ? link.number : 0, Way.FORM);
  }

  /** Where the caller has no key for the API, the tag is one that is not in use. */
  private Step retag(Api api, boolean deletes) {
    return onTag(
        (by, tag) ->
            api.suits(by)
                ? new Retag(by, api, tag, deletes ? null : TAGS.get(1 - TAGS.indexOf(tag)))
                : new Retag(by, Api.TINYHOP, "unused", null));
  }

  private Fields someFields(int count) {
    Fields fields =
        Stream.generate(
                () -> FIELDS.get(any(chance(70) ? usualFields : FIELDS.keySet())).apply(this))
            .limit(count)
            .reduce(Fields.of(), Fields::and);
    return fields.only(
        name -> !name.equals("neverExpires") || !fields.names().contains("expiresAt"));
  }

  private Step handOver() {
    if (chance(20)) {
      return new HandOver(0, Party.ADMIN.in(any(Party.PEOPLE)), any(Party.OWNERS));
    }
    Link link = model.link(link(Link.Life.LIVE));
    By by = caller(link == null ? owner() : link.owner, Role.OWNER);
    return new HandOver(
        link == null || chance(50) ? 0 : link.number,
        by,
        by.owner().isTeam() && chance(70) ? by.caller() : team());
  }

  private Step visit() {
    Link link = model.link(link(Link.Life.LIVE));
    List<String> near =
        Addresses.PATHS.stream()
            .filter(
                path ->
                    link != null
                        && Addresses.readingsOf(path).stream()
                            .anyMatch(reading -> reading.fits(link) && link.has(reading.code())))
            .toList();
    Way way = any(List.of(Way.GET, Way.RULE));
    return near.isEmpty()
        ? new Visit(visitor(), site(), any(Addresses.PATHS), way)
        : new Visit(visitor(), link.site, any(near), way);
  }

  /** Mostly a tag that is in use. */
  private Step onTag(BiFunction<By, String, Step> step) {
    Link link = model.link(link(Link.Life.LIVE));
    return link == null || link.terms.tags().isEmpty()
        ? step.apply(caller(owner(), Role.EDITOR), any(TAGS))
        : step.apply(caller(link.owner, Role.EDITOR), any(link.terms.tags()));
  }

  private Step revokeKey() {
    int number = anyOf(model.people.keys);
    return new RevokeKey(
        number, session(number == 0 ? owner() : model.people.keys.get(number).owner, Role.OWNER));
  }

  private Step unblockLink() {
    List<Link> blocked = model.links.values().stream().filter(model::isBlocked).toList();
    return new BlockLink(blocked.isEmpty() ? 0 : any(blocked).number, admin(), false);
  }

  private Step blockHost() {
    Host host =
        model.blockedHosts.isEmpty() || chance(40)
            ? any(List.of(Host.values()))
            : any(model.blockedHosts);
    return new BlockHost(host, admin(), model.blockedHosts.contains(host) == chance(10));
  }

  private Step follow() {
    Link link = model.link(link(Link.Life.LIVE));
    boolean hasPassword = link != null && link.terms.has("password");
    return new Follow(
        visitor(),
        link == null ? 0 : link.number,
        any(
            hasPassword && chance(80)
                ? List.of(Way.PASSWORD, Way.FORM, Way.FORM, Way.WRONG_PASSWORD)
                : List.of(Way.GET, Way.GET, Way.GET, Way.RULE, Way.TINYURL, Way.PREVIEW)));
  }

  private Step read() {
    return onLink(
        Link.Life.LIVE,
        (link, by) -> {
          Api api = editingApi(by);
          return new Read(
              by, any(Stream.of(Page.values()).filter(page -> page.api() == api).toList()), link);
        });
  }

  private Step onLink(Link.Life life, BiFunction<Integer, By, Step> step) {
    int number = link(life);
    return step.apply(
        number, caller(number == 0 ? owner() : model.links.get(number).owner, Role.EDITOR));
  }

  private Step onSetup(
      Map<Integer, ? extends Model.Setup> setups, BiFunction<Integer, By, Step> step) {
    int number = anyOf(setups);
    return step.apply(
        number, caller(number == 0 ? owner() : setups.get(number).owner(), Role.EDITOR));
  }

  /** Mostly a link in this stage of its life. 0 where there is none. */
  private int link(Link.Life life) {
    boolean isAny = chance(12);
    List<Integer> fitting =
        model.links.values().stream()
            .filter(link -> isAny || link.life == life)
            .map(link -> link.number)
            .toList();
    return fitting.isEmpty() ? 0 : any(fitting);
  }

  /** Mostly a session or a key that has the role. */
  private By caller(Party owner, Role needed) {
    var all = new ArrayList<>(model.people.callers());
    model.people.keys.forEach(
        (number, key) ->
            Party.TEAMS.stream()
                .filter(_ -> !key.owner.isTeam())
                .forEach(team -> all.add(key.owner.in(team).withKey(number))));
    List<By> rightful =
        all.stream()
            .filter(by -> by.owner() == owner && model.people.roleOf(by).includes(needed))
            .toList();
    if (!rightful.isEmpty() && chance(88)) {
      return any(rightful);
    }
    return owner.isTeam() && chance(25)
        ? any(List.of(Party.STRANGER, Party.ADMIN)).in(owner)
        : any(all);
  }

  private By session(Party owner, Role needed) {
    By by = caller(owner, needed);
    return by.isSession() || chance(15) ? by : session(owner, needed);
  }

  private By manager(Party team) {
    By by = chance(25) ? Party.ADMIN.in(team) : session(team, Role.OWNER);
    return by.owner().isTeam() ? by : by.caller().in(team);
  }

  private Api editingApi(By by) {
    return Api.SHLINK.suits(by) && chance(70) ? Api.SHLINK : Api.TINYHOP;
  }

  private Party owner() {
    return chance(70) ? usualOwner : any(Party.OWNERS);
  }

  private Party team() {
    return chance(75) ? Party.RED : Party.BLUE;
  }

  private Party heir() {
    return chance(35) ? null : chance(50) ? team() : any(Party.PEOPLE);
  }

  private Party admin() {
    return chance(94) ? Party.ADMIN : any(Party.PEOPLE);
  }

  private Party visitor() {
    return any(
        chance(60)
            ? Party.PEOPLE
            : List.of(Party.NOBODY, Party.NOBODY, Party.STRANGER, Party.ADMIN));
  }

  private Role role() {
    return any(List.of(Role.VIEWER, Role.EDITOR, Role.OWNER));
  }

  private Site site() {
    return chance(75) ? usualSite : any(List.of(Site.values()));
  }

  private To newDestination() {
    return new To(any(List.of(Host.values())), next());
  }

  /** One series numbers everything in a history. */
  private int next() {
    return ++numbers;
  }

  private int anyOf(Map<Integer, ?> numbered) {
    return numbered.isEmpty() ? 0 : any(numbered.keySet());
  }

  private <T> T any(Collection<T> choices) {
    return List.copyOf(choices).get(random.nextInt(choices.size()));
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }
}
