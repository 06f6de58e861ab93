package io.tinyhop.link.core;

import io.tinyhop.audit.Action;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.Choices;
import io.tinyhop.link.parts.fields.FieldRules;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.link.parts.moderation.AllowedHosts;
import io.tinyhop.link.parts.moderation.HostRule;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.history.Histories;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.statistics.UsedClicks;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.eclipse.microprofile.faulttolerance.Retry;

/** Edits, deletes and restores an owner's links. */
@Singleton
public class LinkEditor {

  private final LinkAudit audit;
  private final LinkReader reader;
  private final FieldRules rules;
  private final HostRule hosts;
  private final UsedClicks usedClicks;
  private final EditLog log;
  private final LinkWriter writer;
  private final AliasShadows shadows;
  private final Clock clock;
  private final Renames renames;
  private final LinkAddresses addresses;

  LinkEditor(
      LinkReader reader,
      FieldRules rules,
      HostRule hosts,
      UsedClicks usedClicks,
      EditLog log,
      LinkWriter writer,
      AliasShadows shadows,
      Clock clock,
      LinkAudit audit,
      Renames renames,
      LinkAddresses addresses) {
    this.addresses = addresses;
    this.renames = renames;
    this.audit = audit;
    this.reader = reader;
    this.rules = rules;
    this.hosts = hosts;
    this.usedClicks = usedClicks;
    this.log = log;
    this.writer = writer;
    this.shadows = shadows;
    this.clock = clock;
  }

  /**
   * Changes the fields that the request names, and no others, if the link is at a version that the
   * caller expects.
   */
  @Retry(
      retryOn = Overtaken.class,
      maxRetries = -1,
      maxDuration = Overtaken.PATIENCE_MILLIS,
      jitter = 10)
  public Link edit(Actor actor, LinkName name, LinkRequest request, IntPredicate expectsVersion) {
    Link read = findToChange(actor, name, expectsVersion);
    if (read.blockReasons().byHand() || read.blockReasons().isByAccount()) {
      throw ProblemType.FORBIDDEN.because("An operator has blocked this link.");
    }
    Choices choices = rules.revised(Choices.of(read), request);
    // One that only hosts block opens by this edit, or else the edit is refused.
    if (read.blocked()
        || request.names(LinkFields.URL)
        || !choices.terms().targets().equals(read.terms().targets())) {
      checkDestinations(read, choices.terms());
    }
    if (choices.terms().forwardsPath() && !read.terms().forwardsPath()) {
      shadows.checkPathsUnder(read);
    }
    Renames.Plan naming =
        request
            .alias()
            .map(alias -> renames.to(read, alias))
            .orElse(Renames.Plan.keeping(read.codes()));
    List<Histories.FieldChange> changed =
        new ArrayList<>(log.differences(Choices.of(read), choices));
    if (!naming.codes().equals(read.codes())) {
      changed.add(log.change("alias", read.code(), naming.codes().getFirst()));
    }
    if (changed.isEmpty()) {
      return read;
    }
    if (read.terms().maxClicks() == null && choices.terms().maxClicks() != null) {
      usedClicks.startFromTotal(read.id());
    }
    Instant now = clock.instant();
    Link edited = read.calledBy(naming.codes()).edited(choices.terms(), choices.labels(), now);
    log.store(
        actor,
        Action.LINK_UPDATED,
        read,
        edited,
        naming,
        new Histories.Edit(edited.version(), now, actor.name(), changed));

    return edited;
  }

  @Retry(
      retryOn = Overtaken.class,
      maxRetries = -1,
      maxDuration = Overtaken.PATIENCE_MILLIS,
      jitter = 10)
  public void delete(Actor actor, LinkName name, IntPredicate expectsVersion) {
    Link read = findToChange(actor, name, expectsVersion);
    writer.change(
        read,
        read.withdrawn(clock.instant()),
        List.of(audit.of(actor, Action.LINK_DELETED, read, null)));
  }

  @Retry(
      retryOn = Overtaken.class,
      maxRetries = -1,
      maxDuration = Overtaken.PATIENCE_MILLIS,
      jitter = 10)
  public Link restore(Actor actor, LinkName name) {
    actor.requireLinkWriter();
    Link read = reader.findEvenIfDeleted(actor, name);

    if (!read.deleted()) {
      throw ProblemType.CONFLICT.because(
          "The link with this code is not deleted. If an earlier one was, it is among the deleted links under a new code.");
    } else if (!read.isRestorable()) {
      throw ProblemType.CONFLICT.because("The link cannot be restored: its purge has begun.");
    } else if (read.blocked()) {
      throw ProblemType.FORBIDDEN.because("An operator has blocked this link.");
    }
    checkDestinations(read, read.terms());
    Instant now = clock.instant();
    Link restored = read.calledBy(renames.codesLeftTo(read)).restored(rules.latestExpiry(), now);
    log.store(
        actor,
        Action.LINK_RESTORED,
        read,
        restored,
        Renames.Plan.keeping(restored.codes()),
        new Histories.Edit(
            restored.version(), now, actor.name(), List.of(log.change("deleted", true, false))));

    return restored;
  }

  private Link findToChange(Actor actor, LinkName name, IntPredicate expectsVersion) {
    actor.requireLinkWriter();
    Link link = reader.find(actor, name);
    if (!expectsVersion.test(link.version())) {
      throw ProblemType.CHANGED_MEANWHILE.because(
          "The link is now at version "
              + link.version()
              + ". Read it again, and repeat the change.");
    }
    return link;
  }

  private void checkDestinations(Link link, LinkTerms terms) {
    hosts.check(terms);
    AllowedHosts.check(addresses.settingsOf(link.domain()), terms);
  }
}
