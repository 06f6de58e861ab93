package io.tinyhop.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One history in an installation. Its aliases, hosts and marks have its name in them, so worlds
 * cannot touch each other. It turns the model's names into the stack's, and back.
 */
final class World {
  static final String RULE_PARAMETER = "rule";
  private static final String LINK_PASSWORD = "sesame";
  private static final Pattern DESTINATION = Pattern.compile(To.MARK.pattern() + "[^?\"]*");

  /** The stack was too slow or too busy for the model to judge it. The history is run again. */
  static final class Disturbed extends RuntimeException {
    Disturbed(String reason) {
      super(reason);
    }
  }

  /** Marks that someone was sent, and where. */
  record Heard(Object audience, Set<Integer> words, String source, Object text) {}

  final Stage stage;
  final Installation installation;
  final Model model;
  final Checks checks = new Checks(this);

  /** Judged once the model has taken the step that they answer. */
  final List<Heard> heard = new ArrayList<>();

  /** The routes that were called since this was last cleared. */
  final List<String> routes = new ArrayList<>();

  final Map<Integer, Inboxes.Inbox> inboxes = new HashMap<>();
  private final String name;
  private final Lane lane;
  private final Pattern marks;
  private final Map<Party, String> usernames =
      new EnumMap<>(Map.of(Party.ADMIN, Installation.ADMIN, Party.STRANGER, Installation.STRANGER));
  private final Map<Object, JsonNode> made = new HashMap<>();
  private Instant lastWrite = Instant.EPOCH;

  World(Stage stage, Installation installation, Model model, String name, Lane lane) {
    this.stage = stage;
    this.installation = installation;
    this.model = model;
    this.name = name;
    this.lane = lane;
    marks = Pattern.compile(name + To.MARK.pattern());
    Party.PEOPLE.forEach(person -> usernames.put(person, lane.username(person)));
    installation.provideDomain(lane.domain);
  }

  /** The same names in another installation. */
  World in(Installation other) {
    return new World(stage, other, model, name, lane);
  }

  void provide(Party person) {
    stage.counted(
        () -> {
          installation.provideAccount(username(person));
          return person;
        });
  }

  void signIn(Party person) {
    installation.signIn(username(person));
  }

  String username(Party person) {
    return usernames.get(person);
  }

  String hostOf(Site site) {
    return site == Site.MAIN ? "localhost" : lane.domain;
  }

  /**
   * The words of this world's destinations. An account's statistics also tell of its earlier
   * worlds.
   */
  Set<Integer> wordsIn(String text) {
    return To.wordsIn(marks, text);
  }

  String nameOf(Host host) {
    return host.label + "." + name + ".example";
  }

  /** Statistics name a destination's campaign, so that is marked too. */
  String urlOf(To to) {
    return "https://"
        + nameOf(to.host())
        + "/"
        + name
        + to.mark()
        + "?utm_campaign="
        + name
        + to.mark();
  }

  /** A code as the stack spells it. */
  String spell(String code) {
    return code.startsWith(Link.GENERATED) ? code.substring(1) : name + "-" + code;
  }

  /** A code as the model spells it. */
  String read(String code) {
    return code.startsWith(name + "-") ? code.substring(name.length() + 1) : Link.GENERATED + code;
  }

  /** Keeps the reply that made a team, or whatever has this number. */
  void keep(Object what, Reply reply) {
    made.put(what, reply.json());
  }

  String kept(Object what, String field) {
    return made.get(what).required(field).asText();
  }

  Inboxes.Inbox inbox(int webhook) {
    return inboxes.computeIfAbsent(webhook, _ -> stage.inboxes.open());
  }

  /** Null for {@link Party#NOBODY}. */
  String credentialOf(By by) {
    if (by.caller() == Party.NOBODY) {
      return null;
    }
    return by.isSession() ? installation.tokenOf(username(by.caller())) : kept(by.key(), "key");
  }

  Map<String, String> recipient(Party to) {
    return to.isTeam() ? Map.of("team", kept(to, "id")) : Map.of("username", username(to));
  }

  Map<String, Object> handOverTo(Party heir) {
    return new HashMap<>(heir == null ? Map.of() : Map.of("handOverTo", recipient(heir)));
  }

  Map<String, Object> json(Fields fields) {
    var json = new HashMap<String, Object>();
    fields.values().forEach((field, value) -> json.put(field, json(field, value)));
    return json;
  }

  private Object json(String field, Object value) {
    return switch (value) {
      case null -> null;
      case List<?> items -> items.stream().map(item -> json(field, item)).toList();
      case To to when field.equals("rules") ->
          Map.of(
              "url",
              urlOf(to),
              "when",
              Map.of("query", Collections.singletonMap(RULE_PARAMETER, null)));
      case To to when field.equals("split") -> Map.of("url", urlOf(to), "weight", 1);
      case To to -> urlOf(to);
      case Party person -> username(person);
      case Moment moment -> moment.from(model.now).toString();
      case Instant time -> time.toString();
      case Boolean has when field.equals("password") -> has ? LINK_PASSWORD : null;
      default -> value;
    };
  }

  Request request(By by, String route, String... values) {
    return new Request(this, by, route, values);
  }

  /** Shlink's clients leave a code's slashes as they are. */
  Request request(By by, String route, Link link) {
    String code = spell(link.code());
    return request(by, route, route.contains("/rest/") ? code : code.replace("/", "%2F"))
        .on(link.site);
  }

  /** For a route that has the team's id first in its path. */
  Request manage(By by, String route, String... values) {
    return request(
        new By(by.caller(), by.caller(), by.key()),
        route,
        Stream.concat(Stream.of(kept(by.owner(), "id")), Stream.of(values)).toArray(String[]::new));
  }

  /** Every request passes here, so that no byte of a reply goes unsearched. */
  Reply exchange(By by, String route, String body, Supplier<Reply> call) {
    Object audience = Secrets.audienceOf(model, by);
    model.secrets.tell(audience, wordsIn(body));
    routes.add(route);
    Reply reply = stage.counted(call);
    if (reply.status() > 500) {
      throw new Disturbed(route + ": " + reply);
    } else if (reply.status() == 500) {
      throw Violation.of(route + " fails", reply);
    } else if (!route.matches("(GET|HEAD) .*") && reply.status() < 300) {
      lastWrite = Instant.now();
    }
    heard.add(new Heard(audience, wordsIn(reply.headers().map() + reply.body()), route, reply));
    return reply;
  }

  /** The report of an import or a handover, once it is no longer running. */
  JsonNode awaitEnd(By by, String route, String id) {
    Instant deadline = Instant.now().plus(Checks.PATIENCE_FOR_QUEUES);
    for (int pause = 300; Instant.now().isBefore(deadline); pause = Math.min(pause * 2, 800)) {
      sleepUntil(Instant.now().plusMillis(pause));
      JsonNode report = request(by, route, id).send().expect(200).json();
      if (!report.required("state").asText().equals("running")) {
        return report;
      }
    }
    throw Violation.of(route + " never ends", id);
  }

  /** A click cannot be tried again, so it waits out the second that a change may take. */
  void letVisitorsSeeChanges() {
    sleepUntil(lastWrite.plusSeconds(1));
  }

  /** Returns the one of the right answers that the stack gave. */
  Visits.Answer visit(
      Party visitor, Site site, String path, Way way, Collection<Visits.Answer> right) {
    model.secrets.tell(visitor, To.wordsIn(To.MARK, right.toString()));
    By by = visitor.own();
    String code = spell(path);
    Request request =
        switch (way) {
          case HEAD -> request(by, "HEAD /{}", code);
          case GET -> request(by, "GET /{}", code);
          case RULE -> request(by, "GET /{}", code).query(RULE_PARAMETER, "1");
          case PASSWORD -> request(by, "GET /{}", code).header("Link-Password", LINK_PASSWORD);
          case WRONG_PASSWORD ->
              request(by, "GET /{}", code).header("Link-Password", "not " + LINK_PASSWORD);
          case FORM -> request(by, "POST /{}", code).form(Map.of("password", LINK_PASSWORD));
          case TINYURL -> request(by, "GET /api/tinyurl/{}", code.replace("/", "%2F"));
          case PREVIEW -> request(by, "GET /{}+", code);
        };
    Reply reply = request.at(site).send();
    Matcher destination =
        DESTINATION.matcher(
            way == Way.TINYURL && reply.status() == 200
                ? reply.text("/redirect")
                : reply.headers().firstValue("Location").orElse(""));
    String got = destination.find() ? destination.group() : Integer.toString(reply.status());
    return right.stream()
        .filter(answer -> answer.text().equals(got))
        .findFirst()
        .orElseThrow(
            () ->
                Violation.soFar(
                    "promises 1, 3 and 5: a visit gets "
                        + kindOf(got)
                        + ", not "
                        + kindOf(right.iterator().next().text()),
                    visitor
                        + " at "
                        + site
                        + " /"
                        + path
                        + " by "
                        + way
                        + " must get one of "
                        + right
                        + ": "
                        + reply));
  }

  private static String kindOf(String answer) {
    return answer.matches("\\d+") ? answer : "a destination";
  }

  static void sleepUntil(Instant time) {
    while (Instant.now().isBefore(time)) {
      LockSupport.parkNanos(Duration.between(Instant.now(), time).toNanos());
    }
  }
}
