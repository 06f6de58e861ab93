package io.tinyhop.link.core;

import io.tinyhop.link.parts.search.LinkFinder;
import io.tinyhop.link.parts.search.Scope;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.links.Links;
import io.tinyhop.links.TagSums;
import io.tinyhop.statistics.ClickCount;
import io.tinyhop.statistics.Counters;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Adds up the counters of all an owner's links, imported clicks too. It reads every link. */
@Singleton
public class Totals {
  /** Some links and their clicks. */
  public record Sum(long links, long clicks, long botClicks) {}

  private final Links links;
  private final LinkFinder finder;
  private final Counters counters;

  Totals(Links links, LinkFinder finder, Counters counters) {
    this.links = links;
    this.finder = finder;
    this.counters = counters;
  }

  public Sum of(Actor actor) {
    List<Sum> groups = new ArrayList<>();
    finder.forEachEntry(
        SearchFilter.NONE,
        Scope.of(actor.owner()),
        group -> {
          Collection<ClickCount> counts =
              counters.of(group.stream().map(Links.Entry::id).toList()).values();
          groups.add(
              new Sum(
                  group.size(),
                  counts.stream().mapToLong(ClickCount::clicks).sum(),
                  counts.stream().mapToLong(ClickCount::botClicks).sum()));
        });
    return groups.stream()
        .reduce(
            new Sum(0, 0, 0),
            (some, more) ->
                new Sum(
                    some.links + more.links,
                    some.clicks + more.clicks,
                    some.botClicks + more.botClicks));
  }

  /** A numbered page of the tags that contain a text. */
  public TagSums byTag(Actor actor, String text, long skip, int size) {
    return links
        .lists()
        .tags()
        .numbered(actor.owner(), text, Optional.of(counters::joinBy), skip, size);
  }
}
