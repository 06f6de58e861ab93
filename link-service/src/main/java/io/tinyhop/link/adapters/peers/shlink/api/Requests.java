package io.tinyhop.link.adapters.peers.shlink.api;

import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.links.Bounds;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkOrder;
import io.tinyhop.links.SearchWords;
import io.tinyhop.service.problems.Problem;
import io.vertx.core.MultiMap;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts a Shlink client's query parameters in Tinyhop's words. */
@Singleton
class Requests {

  private static final int MOST_USED_UP = 20_000;
  private final LinkReader reader;
  private final LinkAddresses addresses;

  Requests(LinkReader reader, LinkAddresses addresses) {
    this.reader = reader;
    this.addresses = addresses;
  }

  SearchFilter filterOf(Actor actor, MultiMap query) {
    List<String> tags = listOf(query, "tags");
    boolean needsAll = isAll(query, "tagsMode");
    List<SearchWords.Term> excluded =
        listOf(query, "excludeTags").stream().map(SearchWords::tagged).toList();
    if (Parameters.given(query.get("apiKeyName")).isPresent()) {
      throw Problem.invalid("apiKeyName", "cannot be searched by: links do not record their key");
    }
    Bounds bounds =
        Bounds.NONE
            .withCreatedFrom(timeOf(query, "startDate").orElse(null))
            .withCreatedUntil(timeOf(query, "endDate").orElse(null))
            .withExpiresAfter(
                Parameters.flag("excludePastValidUntil", query.get("excludePastValidUntil"))
                    ? Instant.now().truncatedTo(ChronoUnit.SECONDS)
                    : null)
            .withExceptKeys(
                Parameters.flag("excludeMaxVisitsReached", query.get("excludeMaxVisitsReached"))
                    ? usedUpKeys(actor)
                    : List.of())
            .withAnyOf(
                tags.isEmpty() || needsAll
                    ? List.of()
                    : List.of(
                        new SearchWords.Term(
                            tags.stream()
                                .flatMap(tag -> SearchWords.tagged(tag).anyOf().stream())
                                .toList())))
            .withNoneOf(
                !excluded.isEmpty() && isAll(query, "excludeTagsMode")
                    ? List.of(excluded)
                    : excluded.stream().map(List::of).toList());
    return new SearchFilter(
        Parameters.given(query.get("searchTerm")),
        needsAll ? tags : List.of(),
        domainOf(query.get("domain")),
        Optional.empty(),
        bounds);
  }

  Optional<String> domainOf(@Nullable String given) {
    return Parameters.given(given)
        .map(name -> name.equals("DEFAULT") ? addresses.hostOf(addresses.defaultDomain()) : name);
  }

  static LinkOrder orderOf(@Nullable String given) {
    String[] parts = Parameters.given(given).orElse("dateCreated-DESC").split("-", 2);
    LinkOrder.By by =
        switch (parts[0]) {
          case "dateCreated" -> LinkOrder.By.CREATED;
          case "shortCode" -> LinkOrder.By.CODE;
          case "longUrl" -> LinkOrder.By.URL;
          case "title" -> LinkOrder.By.TITLE;
          case "visits", "nonBotVisits" -> LinkOrder.By.CLICKS;
          default ->
              throw Problem.invalid(
                  "orderBy",
                  "must be dateCreated, shortCode, longUrl, title, visits or nonBotVisits");
        };
    if (parts.length == 2 && !parts[1].matches("(?i)ASC|DESC")) {
      throw Problem.invalid("orderBy", "must end in -ASC or -DESC");
    }
    return new LinkOrder(by, parts.length == 2 && parts[1].equalsIgnoreCase("DESC"));
  }

  static Optional<Instant> timeOf(MultiMap query, String name) {
    return Parameters.given(query.get(name)).map(text -> TimeRange.startOf(name, text));
  }

  static List<String> listOf(MultiMap query, String name) {
    List<String> values =
        query.entries().stream()
            .filter(
                entry ->
                    entry.getKey().matches(name + "(\\[\\d*])?") && !entry.getValue().isBlank())
            .map(Map.Entry::getValue)
            .toList();
    return LabelRules.tags(name, values);
  }

  private static boolean isAll(MultiMap query, String name) {
    String mode = Parameters.given(query.get(name)).orElse("any");
    if (!mode.matches("any|all")) {
      throw Problem.invalid(name, "must be any or all");
    }
    return mode.equals("all");
  }

  private List<String> usedUpKeys(Actor actor) {
    var usedUp =
        new SearchFilter(
            Optional.empty(), List.of(), Optional.empty(), Optional.of("used-up"), Bounds.NONE);
    List<String> keys =
        reader
            .allOf(actor, usedUp, 500)
            .flatMap(List::stream)
            .map(Link::key)
            .limit(MOST_USED_UP)
            .toList();
    if (keys.size() == MOST_USED_UP) {
      throw Problem.invalid("excludeMaxVisitsReached", "cannot leave out so many links");
    }
    return keys;
  }
}
