package io.tinyhop.links.domains;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.domains.Domains;
import io.tinyhop.domains.Domains.Domain;
import io.tinyhop.links.LinkKeys;
import java.net.URI;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The domains at one moment. It never changes, so event loops read it without a lock. */
public final class DomainTable {
  private final NavigableMap<String, Domain> others = new TreeMap<>(DomainTable::compareHosts);
  private final NavigableMap<String, Domain> byBareName = new TreeMap<>(DomainTable::compareHosts);
  private final Domain standard;

  DomainTable(List<Domain> stored) {
    stored.forEach(domain -> others.put(domain.name(), domain));
    stored.forEach(domain -> domain.bareNames().forEach(name -> byBareName.put(name, domain)));
    standard =
        requireNonNullElse(others.remove(LinkKeys.DEFAULT_DOMAIN), Domain.named(Domains.DEFAULT));
  }

  /** The domain that a Host header names, which is the default for any unknown host. */
  public Domain serving(@Nullable String hostHeader) {
    return hostHeader == null ? standard : others.getOrDefault(hostHeader, standard);
  }

  /** The domain to which a bare name redirects, if any. */
  public @Nullable Domain alsoKnownAs(@Nullable String hostHeader) {
    return hostHeader == null || byBareName.isEmpty() ? null : byBareName.get(hostHeader);
  }

  /**
   * A domain with no scheme and port of its own has those that are on record for the default one.
   */
  public String originOf(Domain domain) {
    URI usual = URI.create(requireNonNullElse(standard.baseUrl(), "https://localhost"));
    return requireNonNullElse(
        domain.baseUrl(),
        usual.getScheme()
            + "://"
            + domain.name()
            + (usual.getPort() < 0 ? "" : ":" + usual.getPort()));
  }

  /** Whose brand a domain's sign-in page has: its own, or else the default domain's. */
  public Domain brandedFor(Domain domain) {
    return domain.brand() == null ? standard : domain;
  }

  /** For a name as keys have it. */
  public Domain named(String name) {
    return name.equals(Domains.DEFAULT) ? standard : others.getOrDefault(name, Domain.named(name));
  }

  /** Whether an owner may make links on a domain, named as keys have it. */
  public boolean isOpenTo(String name, ObjectId owner) {
    return others.getOrDefault(name, standard).isOpenTo(owner);
  }

  /** The default domain, then the others by name. */
  public List<Domain> all() {
    return Stream.concat(Stream.of(standard), others.values().stream()).toList();
  }

  /** The domain whose links are stored under {@link LinkKeys#DEFAULT_DOMAIN}. */
  public Domain standard() {
    return standard;
  }

  /** Whether an admin has added a canonical host name. */
  public boolean has(String host) {
    return others.containsKey(host);
  }

  /** Ignores letter case, a port and a final dot, without making a copy of either name. */
  private static int compareHosts(String one, String other) {
    int oneLength = nameLength(one);
    int otherLength = nameLength(other);
    for (int i = 0; i < Math.min(oneLength, otherLength); i++) {
      int order = Character.toLowerCase(one.charAt(i)) - Character.toLowerCase(other.charAt(i));
      if (order != 0) {
        return order;
      }
    }
    return oneLength - otherLength;
  }

  private static int nameLength(String host) {
    int colon = host.indexOf(':');
    int end = colon < 0 ? host.length() : colon;
    return end > 0 && host.charAt(end - 1) == '.' ? end - 1 : end;
  }
}
