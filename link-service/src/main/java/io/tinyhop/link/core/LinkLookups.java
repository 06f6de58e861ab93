package io.tinyhop.link.core;

import io.tinyhop.links.Link;
import io.tinyhop.links.LinkNames;
import io.tinyhop.links.Links;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.bson.types.ObjectId;

/**
 * What the other features ask about links, whoever owns them. Their callers have checked the
 * rights.
 */
@Singleton
public class LinkLookups {
  private final Links links;
  private final LinkNames names;

  LinkLookups(Links links, LinkNames names) {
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
}
