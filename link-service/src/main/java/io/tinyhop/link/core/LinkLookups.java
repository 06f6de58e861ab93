package io.tinyhop.link.core;

import io.tinyhop.domains.Domains;
import io.tinyhop.link.parts.moderation.AllowedHosts;
import io.tinyhop.link.parts.search.LinkFinder;
import io.tinyhop.link.parts.search.Scope;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkNames;
import io.tinyhop.links.LinkQuery;
import io.tinyhop.links.Links;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.bson.types.ObjectId;

/**
 * What the other features ask about links, whoever owns them. Their callers have checked the
 * rights.
 */
@Singleton
public class LinkLookups {
  private static final Duration LONGEST_COUNT = Duration.ofSeconds(15);

  /**
   * The links of a domain that lead to hosts which it does not allow.
   *
   * @param linksElsewhereComplete false where the domain has more links than a request can read
   */
  public record Strays(long linksElsewhere, boolean linksElsewhereComplete) {}

  private final Links links;
  private final LinkNames names;
  private final LinkFinder finder;

  LinkLookups(Links links, LinkNames names, LinkFinder finder) {
    this.finder = finder;
    this.links = links;
    this.names = names;
  }

  public boolean anyOn(String domain) {
    return links.on(domain).any();
  }

  public boolean anyOwnedBy(ObjectId owner) {
    return !links.lists().newestOf(owner, Optional.empty(), 1).isEmpty();
  }

  /** Visits each key that leads to a link, with that link. */
  public void forEachNamed(Collection<String> keys, BiConsumer<String, Link> visitor) {
    names.forEach(keys, visitor);
  }

  /** Counts the links that a domain's list of hosts would refuse today. */
  public Strays leadingElsewhere(Domains.Domain domain, String host) {
    Instant deadline = Instant.now().plus(LONGEST_COUNT);
    long count = 0;
    Iterator<List<Link>> groups =
        finder
            .all(SearchFilter.of(List.of(), Optional.of(host)), new Scope(null, null, null), 1000)
            .iterator();
    while (groups.hasNext() && Instant.now().isBefore(deadline)) {
      count +=
          groups.next().stream()
              .filter(link -> AllowedHosts.refusalOf(domain, link.terms()).isPresent())
              .count();
    }
    return new Strays(count, !groups.hasNext());
  }

  public long countOwnedBy(ObjectId owner) {
    return links
        .lists()
        .count(new LinkQuery(owner, null, null, List.of(), LinkQuery.State.ANY, Instant.now()));
  }
}
