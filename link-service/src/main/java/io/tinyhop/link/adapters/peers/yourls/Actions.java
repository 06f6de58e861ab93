package io.tinyhop.link.adapters.peers.yourls;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkCreator;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.core.Totals;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.FieldRules;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.link.parts.views.LinkView;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.LinkOrder;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** YOURLS's six actions. */
@Singleton
class Actions {

  /** That of the API which is imitated. */
  private static final String VERSION = "1.10.2";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);
  private final LinkCreator creator;
  private final LinkReader reader;
  private final LinkViews views;
  private final LinkAddresses addresses;
  private final FieldRules rules;
  private final Totals totals;

  Actions(
      LinkCreator creator,
      LinkReader reader,
      LinkViews views,
      LinkAddresses addresses,
      FieldRules rules,
      Totals totals) {
    this.creator = creator;
    this.reader = reader;
    this.views = views;
    this.addresses = addresses;
    this.rules = rules;
    this.totals = totals;
  }

  /** {@code host} is the short domain that was called. */
  Answer run(Actor actor, String host, Map<String, String> given) {
    return switch (given.getOrDefault("action", "")) {
      case "shorturl" -> shorten(actor, host, given);
      case "expand" -> {
        Link link = find(actor, host, given);
        yield Answer.success(
            Answer.object()
                .put("keyword", link.code())
                .put("shorturl", views.shortUrl(link))
                .put("longurl", link.terms().url())
                .put("title", titleOf(link)),
            link.terms().url());
      }
      case "url-stats" ->
          Answer.success(
              Answer.object().set("link", figuresOf(List.of(find(actor, host, given))).getFirst()),
              "Need either XML or JSON format for stats");
      case "stats" ->
          Answer.success(
                  Answer.object().set("stats", totalsOf(actor)),
                  "Need either XML or JSON format for stats")
              .listing(leaders(actor, given));
      case "db-stats" ->
          Answer.success(
              Answer.object().set("db-stats", totalsOf(actor)),
              "Need either XML or JSON format for stats");
      case "version" -> Answer.success(Answer.object().put("version", VERSION), VERSION);
      default ->
          throw ProblemType.BAD_REQUEST.because(
              "The action must be shorturl, expand, url-stats, stats, db-stats or version.");
    };
  }

  private Answer shorten(Actor actor, String host, Map<String, String> given) {
    actor.requireWriter();
    String url = given.getOrDefault("url", "").strip();
    String keyword = given.getOrDefault("keyword", "");
    Optional<Link> existing =
        url.isEmpty() || !keyword.isEmpty()
            ? Optional.empty()
            : reader.leadingTo(actor, url, host, link -> !link.terms().isProtected());
    if (existing.isPresent()) {
      Link link = existing.get();
      Answer known =
          Answer.failure(
              400,
              creationOf(link).put("status", "fail").put("code", "error:url"),
              url + " has a short link already");
      return new Answer(known.status(), known.fields(), views.shortUrl(link));
    }
    var request =
        new LinkRequest()
            .reusing(false)
            .onDomain(host)
            .withAlias(keyword)
            .set(LinkFields.URL, url)
            .set(LinkFields.TITLE, given.get("title"))
            .set(LinkFields.NEVER_EXPIRES, rules.allowsNever() ? true : null);
    Link link = creator.create(actor, request).link();
    return Answer.success(
        creationOf(link)
            .put("status", "success")
            .put("code", "")
            .put("errorCode", "")
            .put("message", link.terms().url() + " was added"),
        views.shortUrl(link));
  }

  private ObjectNode creationOf(Link link) {
    ObjectNode fields =
        Answer.object().put("title", titleOf(link)).put("shorturl", views.shortUrl(link));
    fields
        .putObject("url")
        .put("keyword", link.code())
        .put("url", link.terms().url())
        .put("title", titleOf(link))
        .put("date", TIME.format(link.createdAt()))
        .put("ip", "")
        .put("clicks", views.of(link).clicks());
    return fields;
  }

  private Link find(Actor actor, String host, Map<String, String> given) {
    String name = given.getOrDefault("shorturl", "");
    LinkName link =
        addresses
            .keyOfShortUrl(name)
            .map(
                key -> new LinkName(LinkKeys.codeOf(key), addresses.hostOf(LinkKeys.domainOf(key))))
            .orElse(new LinkName(name, host));
    return reader.find(actor, link);
  }

  private Stream<ObjectNode> leaders(Actor actor, Map<String, String> given) {
    int limit = Parameters.number("limit", given.get("limit"), 0, Page.LARGEST).orElse(0);
    long skip = Parameters.number("start", given.get("start"), 0, Integer.MAX_VALUE).orElse(0);
    String filter = given.getOrDefault("filter", "top").replace("random", "rand");
    LinkOrder order =
        switch (filter) {
          case "top", "bottom" -> new LinkOrder(LinkOrder.By.CLICKS, filter.equals("top"));
          case "last", "rand" -> LinkOrder.NEWEST_FIRST;
          default -> throw Problem.invalid("filter", "must be top, bottom, rand or last");
        };
    if (filter.equals("rand")) {
      skip =
          ThreadLocalRandom.current()
              .nextLong(
                  Math.max(
                          0,
                          reader
                                  .numbered(actor, SearchFilter.NONE, order, Long.MAX_VALUE, 1)
                                  .total()
                              - limit)
                      + 1);
    }
    return limit == 0
        ? Stream.empty()
        : reader
            .numbered(actor, SearchFilter.NONE, order, skip, limit)
            .groups()
            .flatMap(group -> figuresOf(group).stream());
  }

  private List<ObjectNode> figuresOf(List<Link> links) {
    List<LinkView> shown = views.of(links);
    return IntStream.range(0, links.size())
        .mapToObj(
            n ->
                Answer.object()
                    .put("shorturl", shown.get(n).shortUrl())
                    .put("url", links.get(n).terms().url())
                    .put("title", titleOf(links.get(n)))
                    .put("timestamp", TIME.format(links.get(n).createdAt()))
                    .put("ip", "")
                    .put("clicks", shown.get(n).clicks()))
        .toList();
  }

  private ObjectNode totalsOf(Actor actor) {
    Totals.Sum sum = totals.of(actor);
    return Answer.object().put("total_links", sum.links()).put("total_clicks", sum.clicks());
  }

  /** YOURLS's links always have one. */
  private static String titleOf(Link link) {
    return requireNonNullElse(link.labels().title(), link.terms().url());
  }
}
