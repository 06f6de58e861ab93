package io.tinyhop.model;

import java.util.List;
import java.util.Map;

/** What is done to webhooks and shares. */
interface SharingSteps {
  static Verdict mayChange(Model model, By by, Model.Setup setup) {
    return setup == null
        ? Verdict.MOOT
        : model
            .people
            .may(by, Role.EDITOR)
            .refusedIf(setup.owner() != by.owner(), "it is someone else's")
            .refusedIf(setup.hasEnded, "it has ended")
            .eitherIf(
                setup instanceof Model.Share share && share.link != null && !share.link.isLive());
  }

  static void start(Model model, Model.Webhook webhook, By maker) {
    webhook.maker = maker;
    if (webhook.isPaused || webhook.since == null) {
      webhook.isPaused = false;
      webhook.since = model.now;
      webhook.listThen = model.listOf(maker.owner(), Link.Life.LIVE);
    }
  }

  record Subscribe(int webhook, By by) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.may(by, Role.EDITOR).mootIf(model.webhooks.size() >= 10);
    }

    @Override
    public Outcome send(World world) {
      var body =
          Map.of(
              "url",
              world.inbox(webhook).newUrl(),
              "events",
              List.of("link.created", "link.updated", "link.deleted", "link.clicked"));
      return Outcome.of(
          world.request(by, "POST /api/webhooks").json(body).send(),
          made -> world.keep(webhook, made));
    }

    @Override
    public void apply(Model model) {
      model.webhooks.put(webhook, new Model.Webhook());
      start(model, model.webhooks.get(webhook), by);
    }
  }

  record PauseWebhook(int webhook, By by, boolean paused) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Model.Webhook changed = model.webhooks.get(webhook);
      return mayChange(model, by, changed).mootIf(changed == null || changed.isPaused == paused);
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(by, "PATCH /api/webhooks/{}", world.kept(webhook, "id"))
              .json(Map.of("paused", paused))
              .send());
    }

    @Override
    public void apply(Model model) {
      if (paused) {
        model.webhooks.get(webhook).isPaused = true;
      } else {
        start(model, model.webhooks.get(webhook), by);
      }
    }
  }

  /** A new URL resumes it, and makes the caller its maker. */
  record MoveWebhook(int webhook, By by) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return mayChange(model, by, model.webhooks.get(webhook));
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(by, "PATCH /api/webhooks/{}", world.kept(webhook, "id"))
              .json(Map.of("url", world.inbox(webhook).newUrl()))
              .send());
    }

    @Override
    public void apply(Model model) {
      start(model, model.webhooks.get(webhook), by);
    }
  }

  /** Asks for a test, which the receiver answers with 410. */
  record RefuseTest(int webhook, By by) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Model.Webhook tested = model.webhooks.get(webhook);
      return mayChange(model, by, tested)
          .refusedIf(tested != null && tested.isPaused, "it is paused");
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world.request(by, "POST /api/webhooks/{}/test", world.kept(webhook, "id")).send());
    }

    @Override
    public void apply(Model model) {
      model.webhooks.get(webhook).isPaused = true;
    }
  }

  record Unsubscribe(int webhook, By by) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return mayChange(model, by, model.webhooks.get(webhook));
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world.request(by, "DELETE /api/webhooks/{}", world.kept(webhook, "id")).send());
    }

    @Override
    public void apply(Model model) {
      model.webhooks.get(webhook).hasEnded = true;
    }
  }

  record ShareLink(int share, By by, int link) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.link(link) == null
          ? Verdict.MOOT
          : LinkSteps.mayUse(model, by, model.link(link), Link.Life.LIVE);
    }

    @Override
    public Outcome send(World world) {
      Link shared = world.model.link(link);
      var body = Map.of("code", world.spell(shared.code()), "domain", world.hostOf(shared.site));
      return Outcome.of(
          world.request(by, "POST /api/shares").json(body).send(), made -> world.keep(share, made));
    }

    @Override
    public void apply(Model model) {
      var made = new Model.Share();
      made.maker = by;
      made.link = model.link(link);
      model.shares.put(share, made);
    }
  }

  /** With no site, on both. */
  record ShareTag(int share, By by, String tag, Site site) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.people.may(by, Role.EDITOR).eitherIf(model.tagged(by.owner(), tag).isEmpty());
    }

    @Override
    public Outcome send(World world) {
      var body =
          site == null ? Map.of("tag", tag) : Map.of("tag", tag, "domain", world.hostOf(site));
      return Outcome.of(
          world.request(by, "POST /api/shares").json(body).send(), made -> world.keep(share, made));
    }

    @Override
    public void apply(Model model) {
      var made = new Model.Share();
      made.maker = by;
      made.tag = tag;
      made.site = site;
      model.shares.put(share, made);
    }
  }

  record PauseShare(int share, By by, boolean paused) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Model.Share changed = model.shares.get(share);
      return mayChange(model, by, changed).mootIf(changed == null || changed.isPaused == paused);
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(by, "PATCH /api/shares/{}", world.kept(share, "id"))
              .json(Map.of("paused", paused))
              .send());
    }

    @Override
    public void apply(Model model) {
      Model.Share changed = model.shares.get(share);
      changed.isPaused = paused;
      changed.maker = paused ? changed.maker : by;
    }
  }

  record Unshare(int share, By by) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return mayChange(model, by, model.shares.get(share));
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(world.request(by, "DELETE /api/shares/{}", world.kept(share, "id")).send());
    }

    @Override
    public void apply(Model model) {
      model.shares.get(share).hasEnded = true;
    }
  }
}
