package io.tinyhop.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Json;
import io.tinyhop.client.Reply;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the links in a list or an event with the model's. */
final class Listings {
  /** The fields that a reply repeats as they were sent. */
  private static final List<String> FIELDS =
      List.of(
          "url",
          "title",
          "tags",
          "private",
          "maxClicks",
          "startsAt",
          "disabled",
          "fallbackUrl",
          "rules",
          "split",
          "forwardPath",
          "overrideQuery",
          "crawlable",
          "note",
          "card",
          "forwardQuery",
          "redirectStatus");

  private final World world;
  private final Map<String, Link> byId = new HashMap<>();
  private final Map<List<Object>, Integer> highestTotals = new HashMap<>();

  Listings(World world) {
    this.world = world;
  }

  /**
   * The link that this is, or null. It is known by its address at first, and by its id from then
   * on.
   */
  Link linkOf(JsonNode item) {
    String code = world.read(item.path("code").asText());
    Site site =
        item.path("domain").asText().equals(world.hostOf(Site.MAIN)) ? Site.MAIN : Site.CASELESS;
    Link link =
        byId.computeIfAbsent(
            item.path("id").asText(),
            _ -> {
              Link holder = world.model.addresses.holder(site, code);
              return byId.containsValue(holder) ? null : holder;
            });
    if (link != null
        && link.code().equals(Link.unknownCode(link.number))
        && code.startsWith(Link.GENERATED)
        && world.model.addresses.holder(site, code) == null) {
      link.codes.set(0, code);
    }
    return link;
  }

  Link withId(String id) {
    return byId.get(id);
  }

  /** Promises 2 and 8. Totals may lag until {@code isCounted}. */
  void check(By reader, Link.Life life, boolean isCounted) {
    Model model = world.model;
    Request request = world.request(reader, "GET /api/links");
    Reply reply = (life == Link.Life.DELETED ? request.query("status", "deleted") : request).send();
    if (reply.status() != 200) {
      throw Violation.soFar("promise 2: the list is refused", reader + ": " + reply);
    }
    var missing = new ArrayList<>(model.linksOf(reader.owner(), life));
    for (JsonNode item : reply.json().required("items")) {
      Link link = linkOf(item);
      if (!missing.remove(link)) {
        throw Violation.soFar(
            "promise 2: the list of " + life + " links has one too many",
            reader.owner() + " has " + link + ": " + item);
      }
      checkWhole(link, item, isCounted, "promise 2: a " + life + " link");
    }
    if (!missing.isEmpty()) {
      throw Violation.soFar(
          "promise 2: the list of " + life + " links lacks one",
          reader.owner() + " lacks " + missing + ": " + reply.body());
    }
  }

  void checkWhole(Link link, JsonNode item, boolean isCounted, String subject) {
    Model model = world.model;
    if (!model.stateOf(link).equals(item.path("status").asText())) {
      throw Violation.soFar(
          subject + " is " + item.path("status").asText() + ", not " + model.stateOf(link),
          link + ": " + item);
    }
    checkFields(model.listed(link), item, subject);
    List<Party> viewers =
        link.terms.list("viewers", Party.class).stream().filter(model.people::exists).toList();
    checkSame(
        "viewers",
        viewers.stream().map(world::username).toList(),
        item.path("viewers"),
        subject,
        item);
    int clicks = item.required("clicks").asInt() + item.required("botClicks").asInt();
    List<Object> sinceErasure = List.of(link, link.erasures);
    if (clicks > link.clicks() || clicks < highestTotals.getOrDefault(sinceErasure, 0)) {
      throw Violation.of(
          "promise 8: a total " + (clicks > link.clicks() ? "is too high" : "fell"),
          link + " has " + link.clicks() + ": " + item);
    }
    highestTotals.put(sinceErasure, clicks);
    if (isCounted && clicks < link.clicks()) {
      throw Violation.soFar(
          "promise 8: a click is not counted", link + " has " + link.clicks() + ": " + item);
    }
  }

  void checkFields(Model.Listed listed, JsonNode item, String subject) {
    var expected = new HashMap<>(Terms.DEFAULTS);
    expected.putAll(world.json(new Fields(listed.terms().values())));
    for (String field : FIELDS) {
      checkSame(field, expected.get(field), item.path(field), subject, item);
    }
    checkSame(
        "password", expected.containsKey("password"), item.path("hasPassword"), subject, item);
    checkSame("domain", world.hostOf(listed.site()), item.path("domain"), subject, item);
    checkSame("code", world.spell(listed.codes().getFirst()), item.path("code"), subject, item);
    if (expected.containsKey("expiresAt") && !item.path("status").asText().equals("deleted")) {
      checkSame("expiresAt", expected.get("expiresAt"), item.path("expiresAt"), subject, item);
    }
    Stream<String> codes =
        Stream.concat(Stream.of(item.path("code")), item.path("formerCodes").valueStream())
            .map(code -> world.read(code.asText()));
    if (!folded(listed.site(), codes).equals(folded(listed.site(), listed.codes().stream()))) {
      throw Violation.soFar(subject + " has the wrong formerCodes", listed.codes() + ": " + item);
    } else if (listed.isBlocked() != item.path("status").asText().equals("blocked")) {
      throw Violation.soFar(subject + " has the wrong block", listed + ": " + item);
    }
  }

  private static Set<String> folded(Site site, Stream<String> codes) {
    return codes.map(site::fold).collect(Collectors.toSet());
  }

  private static void checkSame(
      String field, Object expected, JsonNode shown, String subject, JsonNode item) {
    if (!plain(Json.read(Json.write(Collections.singletonList(expected))).get(0))
        .equals(plain(shown))) {
      throw Violation.soFar(
          subject + " has the wrong " + field, "expected " + expected + ": " + item);
    }
  }

  /**
   * Null, false and an empty list are alike, a rule or a split's share is its URL, and a card its
   * title.
   */
  private static String plain(JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().map(Listings::plain).sorted().collect(Collectors.joining(" "));
    }
    return value.isObject()
        ? plain(value.path(value.has("title") ? "title" : "url"))
        : value.isBoolean() && !value.asBoolean() ? "" : value.asText("");
  }
}
