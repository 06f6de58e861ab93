package io.tinyhop.link.parts.search;

import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkNames;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.Links;
import io.tinyhop.links.SearchWords;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.statistics.UsedClicks;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Turns a filter into what the stores are asked. */
@Singleton
public class Matching {
  private static final int LONGEST_QUERY = 2000;
  private static final int MOST_KEYS = 5000;

  /**
   * A query, and what it cannot say.
   *
   * @param usedUp whether links must be used up, or must not be. Null is either.
   */
  public record Criteria(LinkQuery query, @Nullable Boolean usedUp) {}

  private final LinkNames names;
  private final UsedClicks usedClicks;
  private final LinkAddresses addresses;
  private final Clock clock;
  private final Links links;

  Matching(
      LinkNames names, UsedClicks usedClicks, LinkAddresses addresses, Clock clock, Links links) {
    this.links = links;
    this.names = names;
    this.usedClicks = usedClicks;
    this.addresses = addresses;
    this.clock = clock;
  }

  public Criteria criteriaOf(SearchFilter asked, Scope scope) {
    List<SearchWords.Term> terms = termsOf(asked);
    List<String> keys = scope.keys();
    Optional<String> named =
        asked.text().flatMap(addresses::keyOfShortUrl).flatMap(names::find).map(Link::key);
    if (named.isPresent()) {
      keys =
          named.filter(key -> scope.keys() == null || scope.keys().contains(key)).stream().toList();
    } else {
      asked.text().ifPresent(typed -> terms.addAll(SearchWords.termsIn(typed)));
    }
    if (keys == null && scope.owner() != null && Boolean.TRUE.equals(asked.bounds().broken())) {
      // They are few, and would otherwise be looked for among all the owner's links.
      List<String> broken = links.checks().brokenKeysOf(scope.owner(), MOST_KEYS);
      keys = broken.size() < MOST_KEYS ? broken : null;
    }
    String wanted = asked.status().orElse("");
    LinkQuery.State state =
        switch (wanted) {
          case "" -> LinkQuery.State.ANY;
          case "active" -> LinkQuery.State.CURRENT;
          case "expired" -> LinkQuery.State.EXPIRED;
          case "scheduled" -> LinkQuery.State.SCHEDULED;
          case "disabled" -> LinkQuery.State.DISABLED;
          case "deleted" -> LinkQuery.State.DELETED;
          case "used-up" -> {
            terms.addFirst(SearchWords.LIMITED);
            yield LinkQuery.State.CURRENT;
          }
          case "blocked" -> {
            terms.addFirst(SearchWords.BLOCKED);
            yield LinkQuery.State.ANY;
          }
          default ->
              throw Problem.invalid(
                  "status",
                  "must be active, scheduled, disabled, expired, used-up, blocked or deleted");
        };
    return new Criteria(
        new LinkQuery(
            scope.owner(), keys, scope.site(), terms, state, clock.instant(), asked.bounds()),
        state == LinkQuery.State.CURRENT ? wanted.equals("used-up") : null);
  }

  /** Spent visits are in another collection, so no query of links can ask for them. */
  List<Link> sift(Criteria criteria, List<Link> found) {
    Boolean wanted = criteria.usedUp();
    if (wanted == null) {
      return found;
    }
    Map<ObjectId, Long> used = usedClicks.usedBy(Link.limitedAmong(found));
    return found.stream()
        .filter(link -> link.terms().isUsedUpAfter(used.getOrDefault(link.id(), 0L)) == wanted)
        .toList();
  }

  /** All but the text's. */
  private List<SearchWords.Term> termsOf(SearchFilter asked) {
    if (asked.text().filter(typed -> typed.length() > LONGEST_QUERY).isPresent()) {
      throw Problem.invalid("q", "must have at most " + LONGEST_QUERY + " characters");
    }
    List<SearchWords.Term> terms = new ArrayList<>();
    LabelRules.tags("tag", asked.tags().stream().filter(tag -> !tag.isBlank()).toList())
        .forEach(tag -> terms.add(SearchWords.tagged(tag)));
    asked.domain().ifPresent(domain -> terms.add(SearchWords.onDomain(addresses.domainOf(domain))));
    return terms;
  }
}
