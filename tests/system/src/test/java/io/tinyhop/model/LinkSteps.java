package io.tinyhop.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What is done to links and tags. */
interface LinkSteps {
  /** For a step on one of the caller's links, which must be in this stage of its life. */
  static Verdict mayChange(Model model, By by, Link link, Link.Life life) {
    return model.mayWriteLinks(by).and(mayUse(model, by, link, life));
  }

  static Verdict mayUse(Model model, By by, Link link, Link.Life life) {
    return model
        .people
        .may(by, Role.EDITOR)
        .refusedIf(link.owner != by.owner(), "the link is someone else's")
        .refusedIf(link.life != life, "the link is " + link.life);
  }

  static Verdict mayHave(Model model, Terms terms, Fields named) {
    return terms
        .verdict()
        .refusedIf(model.leadsToABlockedHost(terms), "it leads to a blocked host")
        .refusedIf(
            named.names().contains("viewers")
                && !terms.list("viewers", Party.class).stream().allMatch(model.people::exists),
            "a viewer has no account");
  }

  static Verdict mayEdit(Model model, By by, Link link, Fields fields) {
    Terms terms = link.terms.with(fields, model.now);
    boolean isRedirected =
        model.isBlocked(link)
            || fields.names().contains("url")
            || !terms.destinations().equals(link.terms.destinations());
    return mayChange(model, by, link, Link.Life.LIVE)
        .and(isRedirected ? model.mayLeadFrom(link.site, terms) : Verdict.ALLOWED)
        .refusedIf(link.blockedByHand, "an admin has blocked the link")
        .and(mayHave(model, link.terms.with(fields, model.now), fields));
  }

  /** With no alias, Tinyhop chooses the code, or gives a link that answers the same request. */
  record Create(int link, By by, Api api, Site site, String alias, Fields fields) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Terms terms = Terms.NONE.with(fields, model.now);
      boolean mayBeRefusedAsARepeat =
          alias == null
              && model.allLinksOf(by.owner()).stream()
                  .anyMatch(
                      old ->
                          old.site == site
                              && old.words.contains(terms.has("url") ? terms.to("url").word() : 0)
                              && (old.blockedByHand || api == Api.YOURLS));
      return model
          .mayWriteLinks(by)
          .and(mayHave(model, terms, fields))
          .and(model.mayLeadFrom(site, terms))
          .and(
              alias == null
                  ? model.addresses.mayUse(by.owner(), site)
                  : model.addresses.mayTake(by.owner(), site, alias))
          .eitherIf(mayBeRefusedAsARepeat);
    }

    @Override
    public Outcome send(World world) {
      Outcome made =
          api.create(
              world, by, site, alias == null ? null : world.spell(alias), world.json(fields));
      return new Outcome(
          made.isAccepted(), made.reply(), made.isAccepted() ? world.read(made.result()) : null);
    }

    @Override
    public void apply(Model model) {
      make(model, alias == null ? Link.unknownCode(link) : alias);
    }

    @Override
    public void apply(Model model, Outcome outcome) {
      Link holder = model.addresses.holder(site, outcome.result());
      if (alias != null
          || holder == null
          || (holder.owner == by.owner() && !holder.isLive() && !holder.blockedByHand)) {
        make(model, alias == null ? outcome.result() : alias);
        return;
      }
      Fields unlabelled = Fields.of("title", null, "tags", null, "note", null);
      if (holder.owner != by.owner()
          || !holder.isLive()
          || !holder
              .terms
              .with(unlabelled, model.now)
              .equals(Terms.NONE.with(fields.and(unlabelled), model.now))) {
        throw Violation.of(
            "promise 1: a request was given another link's code", holder + ": " + outcome.reply());
      }
    }

    private void make(Model model, String code) {
      model.addresses.vacate(site, code);
      var made = new Link(link, by.owner(), site, code, Terms.NONE.with(fields, model.now));
      made.importedClicks = api == Api.IMPORT ? Api.IMPORTED_CLICKS : 0;
      made.spent = made.terms.has("maxClicks") ? made.importedClicks : 0;
      model.links.put(link, made);
    }
  }

  /** Shlink sets rules by a call of their own. */
  record Edit(int link, By by, Api api, Fields fields) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Link edited = model.link(link);
      if (edited == null || fields.names().isEmpty()) {
        return Verdict.MOOT;
      }
      // Shlink's forms send an expiry back cut to the second, which must not count as a new one.
      boolean repeatsExpiry =
          fields.values().get("expiresAt") instanceof Moment moment
              && moment.from(model.now).getEpochSecond()
                  == edited.terms.time("expiresAt").getEpochSecond();
      Verdict verdict =
          mayEdit(model, by, edited, fields).mootIf(api == Api.SHLINK && repeatsExpiry);
      if (adds(model, "forwardPath")) {
        for (String code : edited.codes.stream().filter(code -> code.contains("/")).toList()) {
          verdict = verdict.and(model.addresses.mayTakeVisitsOf(edited.owner, edited.site, code));
        }
      }
      return verdict;
    }

    /** A click limit starts from the total as it is shown. */
    @Override
    public void prepare(World world) {
      if (adds(world.model, "maxClicks") && world.model.link(link).visits > 0) {
        world.checks.awaitTotals();
      }
    }

    @Override
    public Outcome send(World world) {
      Link edited = world.model.link(link);
      Map<String, Object> body = world.json(fields);
      if (api == Api.TINYHOP) {
        return Outcome.of(world.request(by, "PATCH /api/links/{}", edited).json(body).send());
      } else if (!fields.names().contains("rules")) {
        return Outcome.of(
            world
                .request(by, "PATCH /rest/v3/short-urls/{}", edited)
                .json(Api.inShlinksWords(body))
                .send());
      }
      var condition = Map.of("type", "any-value-query-param", "matchKey", World.RULE_PARAMETER);
      var rules =
          Terms.NONE.with(fields, world.model.now).list("rules", To.class).stream()
              .map(to -> Map.of("longUrl", world.urlOf(to), "conditions", List.of(condition)))
              .toList();
      return Outcome.of(
          world
              .request(by, "POST /rest/v3/short-urls/{}", edited)
              .below("/redirect-rules")
              .json(Map.of("redirectRules", rules))
              .send());
    }

    @Override
    public void apply(Model model) {
      Link edited = model.link(link);
      if (adds(model, "maxClicks")) {
        edited.spent = Math.max(edited.spent, edited.clicks());
      }
      edited.terms = edited.terms.with(fields, model.now);
    }

    private boolean adds(Model model, String field) {
      Terms before = model.link(link).terms;
      return !before.has(field) && before.with(fields, model.now).has(field);
    }
  }

  record Rename(int link, By by, String alias) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Link renamed = model.link(link);
      if (renamed == null) {
        return Verdict.MOOT;
      }
      Verdict verdict = mayEdit(model, by, renamed, Fields.of());
      return renamed.has(alias)
          ? verdict
          : verdict.and(model.addresses.mayTake(renamed.owner, renamed.site, alias));
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(by, "PATCH /api/links/{}", world.model.link(link))
              .json(Map.of("alias", world.spell(alias)))
              .send());
    }

    @Override
    public void apply(Model model) {
      Link renamed = model.link(link);
      if (!renamed.has(alias)) {
        model.addresses.vacate(renamed.site, alias);
        renamed.wasRenamed = true;
      }
      renamed.codes.remove(alias);
      renamed.codes.addFirst(alias);
    }
  }

  record Delete(int link, By by, Api api) implements Step {
    @Override
    public Verdict verdict(Model model) {
      return model.link(link) == null
          ? Verdict.MOOT
          : mayChange(model, by, model.link(link), Link.Life.LIVE);
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world
              .request(
                  by,
                  api == Api.SHLINK ? "DELETE /rest/v3/short-urls/{}" : "DELETE /api/links/{}",
                  world.model.link(link))
              .send());
    }

    /** A blocked link's code stays refused until the purge that follows its expiry. */
    @Override
    public void apply(Model model) {
      Link deleted = model.link(link);
      deleted.end(
          Link.Life.DELETED, deleted.blockedByHand ? deleted.terms.time("expiresAt") : model.now);
    }
  }

  /** It does not wait for clicks that are on their way, which must be erased too. */
  record EraseClicks(int link, By by, Api api) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Link erased = model.link(link);
      return erased == null || (!erased.isLive() && erased.life != Link.Life.DELETED)
          ? Verdict.MOOT
          : mayChange(model, by, erased, erased.life)
              .refusedIf(erased.blockedByHand, "an admin has blocked the link");
    }

    @Override
    public Outcome send(World world) {
      Link erased = world.model.link(link);
      return Outcome.of(
          (api == Api.SHLINK
                  ? world.request(by, "DELETE /rest/v3/short-urls/{}", erased).below("/visits")
                  : world.request(by, "DELETE /api/links/{}/clicks", erased))
              .send());
    }

    @Override
    public void apply(Model model) {
      Link erased = model.link(link);
      erased.visits = 0;
      erased.importedClicks = 0;
      erased.erasures++;
    }
  }

  record Restore(int link, By by) implements Step {
    @Override
    public Verdict verdict(Model model) {
      Link deleted = model.link(link);
      return deleted == null
          ? Verdict.MOOT
          : mayChange(model, by, deleted, Link.Life.DELETED)
              .and(model.mayLeadFrom(deleted.site, deleted.terms))
              .refusedIf(deleted.blockedByHand, "an admin has blocked the link")
              .refusedIf(model.leadsToABlockedHost(deleted.terms), "it leads to a blocked host");
    }

    @Override
    public Outcome send(World world) {
      return Outcome.of(
          world.request(by, "POST /api/links/{}/restore", world.model.link(link)).send());
    }

    @Override
    public void apply(Model model) {
      model.link(link).life = Link.Life.LIVE;
    }
  }

  /** Link 0 stands for all the owner's. An admin names the owner, who is an account. */
  record HandOver(int link, By by, Party to) implements Step {
    @Override
    public Verdict verdict(Model model) {
      People people = model.people;
      Link moved = model.link(link);
      if (by.isAdmin()) {
        return people
            .mayHandTo(by, to)
            .mootIf(link != 0 || by.owner().isTeam())
            .refusedIf(!people.exists(by.owner()), "the account is gone");
      }
      return people
          .may(by, Role.OWNER)
          .and(people.mayHandTo(by, to))
          .mootIf(link != 0 && moved == null)
          .refusedIf(
              moved != null && (moved.owner != by.owner() || !moved.isLive()),
              "the link is not in the caller's list");
    }

    @Override
    public Outcome send(World world) {
      var body = new HashMap<String, Object>(Map.of("to", world.recipient(to)));
      Request request;
      if (by.isAdmin()) {
        request =
            world.request(
                Party.ADMIN.own(),
                "POST /api/admin/users/{}/transfers",
                world.username(by.owner()));
      } else if (link == 0) {
        request = world.request(by, "POST /api/transfers");
        body.put("all", true);
      } else {
        request = world.request(by, "POST /api/transfers").on(world.model.link(link).site);
        body.put("codes", List.of(world.spell(world.model.link(link).code())));
      }
      return Outcome.of(
          request.json(body).send(),
          started ->
              world.awaitEnd(
                  by.isAdmin() ? Party.ADMIN.own() : by,
                  "GET /api/transfers/{}",
                  started.text("/id")));
    }

    @Override
    public void apply(Model model) {
      model.handOver(link == 0 ? model.allLinksOf(by.owner()) : List.of(model.link(link)), to);
    }
  }

  /** Renames a tag or merges it into another. With no new name, it deletes the tag. */
  record Retag(By by, Api api, String tag, String name) implements Step {
    @Override
    public Verdict verdict(Model model) {
      boolean isUnused = model.tagged(by.owner(), tag).isEmpty();
      Verdict verdict = model.mayWriteLinks(by);
      return api == Api.SHLINK && name == null
          ? verdict.mootIf(isUnused)
          : verdict
              .refusedIf(isUnused, "no link has the tag")
              .refusedIf(api == Api.SHLINK && merges(model), "Shlink does not merge tags");
    }

    @Override
    public Outcome send(World world) {
      Request request;
      if (api == Api.SHLINK) {
        request =
            name == null
                ? world.request(by, "DELETE /rest/v3/tags").query("tags[]", tag)
                : world
                    .request(by, "PUT /rest/v3/tags")
                    .json(Map.of("oldName", tag, "newName", name));
      } else {
        request =
            name == null
                ? world.request(by, "DELETE /api/tags/{}", tag)
                : world.request(by, "PATCH /api/tags/{}", tag).json(Map.of("name", name));
      }
      return Outcome.of(request.send());
    }

    @Override
    public void apply(Model model) {
      for (Model.Share share : model.shares.values()) {
        if (share.owner() == by.owner() && tag.equals(share.tag)) {
          share.hasEnded |= name == null || merges(model);
          share.tag = name == null ? tag : name;
        }
      }
      for (Link link : model.tagged(by.owner(), tag)) {
        List<String> tags =
            link.terms.tags().stream()
                .map(old -> old.equals(tag) ? name : old)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        link.terms = link.terms.with(Fields.of("tags", tags), model.now);
      }
    }

    private boolean merges(Model model) {
      return name != null && !model.tagged(by.owner(), name).isEmpty();
    }
  }
}
