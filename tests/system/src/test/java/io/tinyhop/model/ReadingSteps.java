package io.tinyhop.model;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Visits, reads, moving out and waiting. */
interface ReadingSteps {
  /** By an alias, or a path that could mean one. */
  record Visit(Party visitor, Site site, String path, Way way) implements Step {
    /** Every visit gets an answer, which {@link #send} judges. */
    @Override
    public Verdict verdict(Model model) {
      return Verdict.ALLOWED.eitherIf(true);
    }

    @Override
    public void prepare(World world) {
      world.letVisitorsSeeChanges();
    }

    @Override
    public Outcome send(World world) {
      Visits.Answer answer =
          world.visit(
              visitor, site, path, way, Visits.answers(world.model, visitor, site, path, way));
      if (answer.clicked() != null) {
        answer.clicked().visits++;
        answer.clicked().spent += answer.clicked().terms.has("maxClicks") ? 1 : 0;
      }
      return new Outcome(!answer.text().startsWith("4"), answer, null);
    }

    @Override
    public void apply(Model model) {}
  }

  /** By a link's current code, whatever that is. */
  record Follow(Party visitor, int link, Way way) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Link followed = model.link(link);
      if (followed == null) {
        return Verdict.MOOT;
      }
      // Where there is no preview, a go-link takes the path, plus sign and all, like any other.
      boolean isUnderAGoLink =
          Addresses.readingsOf(followed.code()).stream()
              .anyMatch(
                  reading ->
                      !reading.rest().isEmpty()
                          && (reading.fits(model.addresses.holder(followed.site, reading.code()))
                              || model.addresses.mayLinger(followed.site, reading.code())));
      return Verdict.ALLOWED
          .eitherIf(true)
          .mootIf(way == Way.FORM && !followed.terms.has("password"))
          .mootIf(way == Way.PREVIEW && isUnderAGoLink);
    }

    @Override
    public void prepare(World world) {
      world.letVisitorsSeeChanges();
    }

    @Override
    public Outcome send(World world) {
      Link followed = world.model.link(link);
      return new Visit(visitor, followed.site, followed.code(), way).send(world);
    }

    @Override
    public void apply(Model model) {}
  }

  /** Replies that hold destinations. One with {@code {}} is about a link. */
  enum Page {
    LINK("/api/links/{}", true),
    HISTORY("/api/links/{}/history", false),
    DESTINATION("/api/links/{}/destination", false),
    LINK_STATISTICS("/api/links/{}/stats", false),
    STATISTICS("/api/stats", false),
    CLICKS("/api/clicks", false),
    AUDIT("/api/audit", false),
    EXPORT("/api/export", true),
    TINYURL_LIST("/api/tinyurl/userlinks", true),
    SHLINK_LIST("/rest/v3/short-urls?itemsPerPage=-1", true),
    SHLINK_VISITS("/rest/v3/visits/non-orphan", false),
    YOURLS_LIST("/yourls-api.php?action=stats&filter=last&limit=100", true);

    final String path;
    final boolean namesEveryUrl;

    Page(String path, boolean namesEveryUrl) {
      this.path = path;
      this.namesEveryUrl = namesEveryUrl;
    }

    boolean isOfALink() {
      return path.contains("{}");
    }

    Api api() {
      return path.startsWith("/api/") ? Api.TINYHOP : Api.SHLINK;
    }
  }

  /** The reply is searched for marks, as every reply is. */
  record Read(By by, Page page, int link) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Link read = model.link(link);
      Verdict verdict = model.people.may(by, Role.VIEWER);
      return !page.isOfALink()
          ? verdict
          : read == null
              ? Verdict.MOOT
              : verdict.refusedIf(
                  read.owner != by.owner() || !read.isLive(),
                  "the link is not in the caller's list");
    }

    @Override
    public Outcome send(World world) {
      Model model = world.model;
      Request request =
          page.isOfALink()
              ? world.request(by, "GET " + page.path, model.link(link))
              : world.request(by, "GET " + page.path);
      return Outcome.of(
          request.send(),
          reply -> {
            for (Link listed :
                page.isOfALink()
                    ? List.of(model.link(link))
                    : model.linksOf(by.owner(), Link.Life.LIVE)) {
              if (page.namesEveryUrl && !reply.body().contains(listed.terms.to("url").mark())) {
                throw Violation.of("promise 2: " + page + " lacks a link", listed + ": " + reply);
              }
            }
          });
    }

    @Override
    public void apply(Model model) {}
  }

  /** Imports an owner's export into the other installation, which has nothing of this world yet. */
  record MoveOut(By by, String format) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model
          .people
          .may(by, Role.VIEWER)
          .mootIf(model.hasMovedOut || model.linksOf(by.owner(), Link.Life.LIVE).isEmpty());
    }

    @Override
    public void prepare(World world) {
      world.checks.awaitTotals();
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world.request(by, "GET /api/export").query("format", format).send(),
          export -> world.checks.importElsewhere(by.owner(), export.body()));
    }

    @Override
    public void apply(Model model) {
      model.hasMovedOut = true;
    }
  }

  /**
   * Until what is to start or expire {@link Moment#SOON} has, or until the purge has taken all that
   * has ended.
   */
  record Wait(boolean forThePurge) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return Verdict.ALLOWED.mootIf(end(model).isEmpty());
    }

    @Override
    public Outcome send(World world) {
      World.sleepUntil(end(world.model).orElseThrow());
      return new Outcome(true, "", null);
    }

    @Override
    public void apply(Model model) {
      model.advanceTo(end(model).orElseThrow());
    }

    private Optional<Instant> end(Model model) {
      Instant latest =
          forThePurge ? model.now.plus(Model.PURGE_AFTER) : Moment.SOON.from(model.now);
      return (forThePurge ? model.purges() : model.deadlines())
          .filter(time -> !time.isAfter(latest))
          .max(Comparator.naturalOrder());
    }
  }
}
