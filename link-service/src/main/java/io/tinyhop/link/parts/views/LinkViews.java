package io.tinyhop.link.parts.views;

import io.tinyhop.identity.Accounts;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.Choices;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.links.Check;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.Counters;
import io.tinyhop.statistics.UsedClicks;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Joins links with their counts and their viewers' names. */
@Singleton
public class LinkViews {

  private final Counters counters;
  private final UsedClicks usedClicks;
  private final Accounts accounts;
  private final LinkAddresses addresses;
  private final Clock clock;

  LinkViews(
      Counters counters,
      UsedClicks usedClicks,
      Accounts accounts,
      LinkAddresses addresses,
      Clock clock) {
    this.clock = clock;
    this.counters = counters;
    this.usedClicks = usedClicks;
    this.accounts = accounts;
    this.addresses = addresses;
  }

  public List<LinkView> of(List<Link> links) {
    return of(links, counters.of(links.stream().map(Link::id).toList()));
  }

  public LinkView of(Link link) {
    return of(List.of(link)).getFirst();
  }

  /** A link that has just been made has no clicks to look up. */
  public LinkView of(Link link, boolean isNew) {
    return isNew ? of(List.of(link), Map.of()).getFirst() : of(link);
  }

  private List<LinkView> of(List<Link> links, Map<ObjectId, ClickCount> counts) {
    Map<ObjectId, Long> used = usedClicks.usedBy(Link.limitedAmong(links));
    Map<ObjectId, String> names =
        accounts.usernamesOf(
            links.stream().flatMap(link -> link.terms().viewers().stream()).distinct().toList());
    return links.stream()
        .map(
            link ->
                of(
                    link,
                    counts.getOrDefault(link.id(), ClickCount.NONE),
                    used.getOrDefault(link.id(), 0L),
                    names))
        .toList();
  }

  private LinkView of(Link link, ClickCount count, long used, Map<ObjectId, String> names) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    Choices choices = Choices.of(link);
    LinkFields.ALL.forEach(field -> fields.put(field.shownName(), field.show(choices, names)));

    Check check = link.check();
    return new LinkView(
        link.id().toHexString(),
        link.code(),
        addresses.hostOf(link),
        shortUrl(link),
        fields,
        statusOf(link, used, clock.instant()),
        link.codes().subList(1, link.codes().size()),
        link.createdAt(),
        link.version(),
        count.clicks(),
        count.botClicks(),
        check == null ? null : new LinkView.CheckView(check.at(), check.status(), check.ok()),
        link.blocked()
            ? new LinkView.BlockView(
                link.blockReasons().byHand(),
                link.blockReasons().hosts(),
                link.blockReasons().isByAccount())
            : null);
  }

  public String statusAt(Link link, Instant time) {
    return statusOf(
        link,
        usedClicks.usedBy(Link.limitedAmong(List.of(link))).getOrDefault(link.id(), 0L),
        time);
  }

  private static String statusOf(Link link, long used, Instant time) {
    LinkTerms terms = link.terms();
    if (link.deleted()) {
      return "deleted";
    } else if (link.blocked()) {
      return "blocked";
    } else if (terms.isSwitchedOff()) {
      return "disabled";
    } else if (!terms.expiresAt().isAfter(time)) {
      return "expired";
    } else if (terms.startsAfter(time.toEpochMilli())) {
      return "scheduled";
    }
    return terms.isUsedUpAfter(used) ? "used-up" : "active";
  }

  public String shortUrl(Link link) {
    return addresses.shortUrl(link);
  }
}
