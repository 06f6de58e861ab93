package io.tinyhop.link.core;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Seats;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.search.LinkFinder;
import io.tinyhop.link.parts.search.Scope;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.links.Bounds;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkNames;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Links;
import io.tinyhop.links.Restriction;
import io.tinyhop.links.SearchWords;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.Counters;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The links of a staff domain that a caller may follow just so, whoever owns them. */
@Singleton
public class StaffDirectory {
  private static final int SHOWN = 100;
  private static final int SHOWN_NEAR = 5;

  /** Of the best so many, those are shown that the caller may follow. */
  private static final int CANDIDATES = 5000;

  /** A link, as little of it as is shown. */
  public record Listed(
      String code,
      String shortUrl,
      String url,
      @Nullable String title,
      ObjectId owner,
      long clicks) {}

  private record Candidate(String key, int distance, long clicks) {}

  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparingInt(Candidate::distance)
          .thenComparing(Candidate::clicks, Comparator.reverseOrder())
          .thenComparing(Candidate::key);

  private final LinkAddresses addresses;
  private final LinkFinder finder;
  private final LinkNames names;
  private final Counters counters;
  private final Seats seats;

  StaffDirectory(
      LinkAddresses addresses, LinkFinder finder, LinkNames names, Counters counters, Seats seats) {
    this.addresses = addresses;
    this.finder = finder;
    this.names = names;
    this.counters = counters;
    this.seats = seats;
  }

  /** The most used first, or with {@code near}, those whose code is most like that one. */
  public List<Listed> find(
      Caller caller, @Nullable String host, Optional<String> words, Optional<String> near) {
    String domain = addresses.domainOf(host);
    if (!addresses.settingsOf(domain).isForStaff()) {
      throw ProblemType.NOT_FOUND.because("Only a domain for staff has a directory.");
    }
    var filter =
        new SearchFilter(
            words,
            List.of(),
            Optional.of(addresses.hostOf(domain)),
            Optional.of("active"),
            Bounds.NONE);
    int most = near.isPresent() ? SHOWN_NEAR : SHOWN;
    List<Listed> found = new ArrayList<>();
    for (List<Candidate> group : Lists.partition(best(filter, near), SHOWN)) {
      Map<String, Candidate> byKey = Maps.uniqueIndex(group, Candidate::key);
      Map<String, Listed> open = new HashMap<>();
      names.forEach(
          byKey.keySet(),
          (key, link) -> {
            // A note is its owner's, so colleagues must not be able to guess at its words.
            if (mayFollow(caller, link)
                && words.map(typed -> SearchWords.findsWithoutNote(typed, link)).orElse(true)) {
              open.put(
                  key,
                  new Listed(
                      link.code(),
                      addresses.shortUrl(link),
                      link.terms().url(),
                      link.labels().title(),
                      link.owner(),
                      Objects.requireNonNull(byKey.get(key)).clicks()));
            }
          });
      group.stream()
          .flatMap(one -> Stream.ofNullable(open.get(one.key())))
          .limit(most - found.size())
          .forEach(found::add);
      if (found.size() == most) {
        break;
      }
    }
    return found;
  }

  private List<Candidate> best(SearchFilter filter, Optional<String> near) {
    List<Candidate> best = new ArrayList<>();
    finder.forEachEntry(
        filter,
        new Scope(null, null, null),
        group -> {
          Map<ObjectId, ClickCount> counts =
              counters.of(group.stream().map(Links.Entry::id).toList());
          group.stream()
              .map(
                  link ->
                      new Candidate(
                          link.key(),
                          near.map(typed -> distance(typed, LinkKeys.codeOf(link.key()))).orElse(0),
                          counts.getOrDefault(link.id(), ClickCount.NONE).clicks()))
              .filter(candidate -> candidate.distance() >= 0)
              .forEach(best::add);
          best.sort(BEST_FIRST);
          best.subList(Math.min(CANDIDATES, best.size()), best.size()).clear();
        });
    return best;
  }

  /** Negative for codes that are not alike. */
  private static int distance(String typed, String code) {
    String one = typed.toLowerCase(Locale.ROOT);
    String other = code.toLowerCase(Locale.ROOT);
    int edits = new LevenshteinDistance(Math.clamp(one.length() / 2, 1, 3)).apply(one, other);
    return edits < 0 && (other.startsWith(one) || one.startsWith(other)) ? 4 : edits;
  }

  /** A link with a click limit tells its destination only to a visit that spends one. */
  private boolean mayFollow(Caller caller, Link link) {
    LinkTerms terms = link.terms();
    long now = System.currentTimeMillis();
    if (link.deleted()
        || link.blocked()
        || terms.isSwitchedOff()
        || terms.expiresAt().toEpochMilli() <= now) {
      return false;
    }
    return Stream.of(Restriction.values())
        .filter(restriction -> restriction.isOn(terms, now))
        .allMatch(
            restriction ->
                restriction == Restriction.PRIVATE
                    && (link.owner().equals(caller.accountId())
                        || terms.viewers().contains(caller.accountId())
                        || seats.isMember(caller, link.owner())));
  }
}
