package io.tinyhop.links;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tinyhop.domains.Domains;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Finds the link that a key stands for, whether it is the link's own or one that it has claimed.
 */
@Singleton
public class LinkNames {
  private final Links links;

  LinkNames(Links links) {
    this.links = links;
  }

  public Optional<Link> find(String key) {
    return links.findByIdOptional(key).map(this::behind);
  }

  /** The link of a claim, ended or not, or else the document itself. */
  public Link behind(Link document) {
    Claim claim = document.claim();
    return claim == null
        ? document
        : links
            .findByIdOptional(claim.key())
            .filter(link -> link.id().equals(claim.link()))
            .or(() -> links.findByIdOptional(LinkKeys.retired(claim.link())))
            .orElse(document);
  }

  /** Visits each of some keys that is taken, with its link. */
  public void forEach(Collection<String> keys, BiConsumer<String, Link> visitor) {
    if (keys.isEmpty()) {
      return;
    }
    List<Link> claims = new ArrayList<>();
    links.forEachWithKey(
        List.copyOf(keys),
        document -> {
          if (document.claim() == null) {
            visitor.accept(document.key(), document);
          } else {
            claims.add(document);
          }
        });
    if (claims.isEmpty()) {
      return;
    }
    Map<Claim, List<Link>> waiting =
        new HashMap<>(
            claims.stream()
                .collect(Collectors.groupingBy(document -> requireNonNull(document.claim()))));
    links.forEachWithKey(
        waiting.keySet().stream().map(Claim::key).toList(),
        link ->
            requireNonNullElse(waiting.remove(new Claim(link.key(), link.id())), List.<Link>of())
                .forEach(claim -> visitor.accept(claim.key(), link)));
    waiting
        .values()
        .forEach(left -> left.forEach(claim -> visitor.accept(claim.key(), behind(claim))));
  }

  /**
   * A link that the visits to a key's address go to while no link has that key.
   *
   * @param rank the lowest of a key's rivals gets the visits
   * @param isAbove whether it is a go-link with the address under it
   */
  public record Rival(String key, int rank, boolean isAbove, Link link) {}

  private record Wanted(String key, int rank, Spellings.Reading reading) {}

  public void forEachRival(Collection<String> keys, Consumer<Rival> visitor) {
    Map<String, List<Wanted>> byOtherKey = new HashMap<>();
    for (String key : keys) {
      List<Spellings.Reading> readings = Spellings.of(Spellings.encoded(LinkKeys.codeOf(key)));
      for (int rank = 0; rank < readings.size(); rank++) {
        String other = LinkKeys.of(LinkKeys.domainOf(key), readings.get(rank).code());
        if (!other.equals(key)) {
          byOtherKey
              .computeIfAbsent(other, _ -> new ArrayList<>())
              .add(new Wanted(key, rank, readings.get(rank)));
        }
      }
    }
    forEach(
        byOtherKey.keySet(),
        (other, link) ->
            requireNonNull(byOtherKey.get(other)).stream()
                .filter(wanted -> wanted.reading().fits(link.terms()))
                .forEach(
                    wanted ->
                        visitor.accept(
                            new Rival(
                                wanted.key(),
                                wanted.rank(),
                                wanted.reading().rest() != null,
                                link))));
  }

  /** The link that a visit to a key's address would reach. */
  public Optional<Link> reachedAt(String key) {
    return find(key)
        .or(
            () -> {
              List<Rival> rivals = new ArrayList<>();
              forEachRival(List.of(key), rivals::add);
              return rivals.stream().min(Comparator.comparingInt(Rival::rank)).map(Rival::link);
            });
  }

  /** Those of a link's codes that still lead to it, on its domain as that is set up. */
  public List<String> codesLeftTo(Link link, Domains.Domain domain) {
    Set<String> leading = new HashSet<>();
    forEach(
        link.codes().stream().map(code -> LinkKeys.of(domain, code)).toList(),
        (key, found) -> {
          if (found.id().equals(link.id())) {
            leading.add(key);
          }
        });
    return link.codes().stream()
        .filter(code -> leading.contains(LinkKeys.of(domain, code)))
        .toList();
  }

  /** The keys under which the links of some keys are stored. */
  public List<String> storedKeysOf(List<String> keys) {
    List<String> stored = new ArrayList<>();
    forEach(keys, (_, link) -> stored.add(link.key()));
    return stored;
  }
}
