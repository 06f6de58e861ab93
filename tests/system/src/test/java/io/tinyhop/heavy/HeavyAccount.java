package io.tinyhop.heavy;

import static org.awaitility.Awaitility.await;

import io.tinyhop.batches.Click;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import io.tinyhop.runner.Stack;
import io.tinyhop.runner.demo.ClickSender;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.bson.types.ObjectId;

/** One account, filled to every limit that the manual states. */
final class HeavyAccount {
  /** The link that has the most of everything, former codes and edits too. */
  static final String LARGEST = "largest-20";

  private static final int TAGGED_LINKS = 8000;
  private static final int CLICKED_LINKS = 500;
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final List<String> EVENTS =
      List.of(
          "link.created",
          "link.updated",
          "link.deleted",
          "link.expiring",
          "link.broken",
          "link.clicked");

  /** A limit on a count, and how many were made when more than that were asked for at once. */
  record Race(String what, int limit, long made) {}

  final Account account;
  final Client client;
  final List<Race> races = new ArrayList<>();
  final List<Team> teams;
  final List<String> teamKeys;
  final List<String> viewers;

  /** A key of the account's own, for the other shorteners' APIs. */
  final String key;

  /** Of links that anyone can follow. */
  final List<String> largestCodes;

  final String widestCode;
  final String sharedToken;
  final String importId;

  private final Stack stack;
  private final Link newest;

  HeavyAccount(Stack stack) {
    this.stack = stack;
    var anyone = new Client(stack.address());
    account = anyone.newAccount();
    client = account.client();
    viewers =
        Parallel.map(
            100,
            4,
            n ->
                anyone
                    .signUp("Viewer", HeavyLinks.wide(n, 254), account.password())
                    .expect(200)
                    .text("/username"));

    teams =
        race("teams", 20, n -> client.post("/api/teams", Map.of("name", "Team " + n))).stream()
            .map(made -> new Team(made.text("/id"), client))
            .toList();
    teamKeys =
        teams.stream()
            .map(
                team ->
                    client
                        .post(
                            "/api/keys",
                            Map.of("name", "Robot", "scope", "write", "team", team.id()))
                        .expect(201)
                        .text("/key"))
            .toList();
    key =
        race("keys", 100, _ -> client.post("/api/keys", Map.of("name", "Script", "scope", "write")))
            .getFirst()
            .text("/key");
    race(
        "invitations",
        200,
        _ -> client.post(teams.getFirst().path() + "/invitations", Map.of("role", "viewer")));
    sharedToken =
        race("shares", 1000, _ -> client.post("/api/shares", Map.of("tag", HeavyLinks.COMMON_TAG)))
            .getFirst()
            .text("/token");

    // Newest first, a list goes from light links to heavy ones, when its reply may have begun.
    List<Link> tagged = create(TAGGED_LINKS, 1000, HeavyLinks::tagged);
    largestCodes = create(150, 50, HeavyLinks::largest).stream().map(Link::code).toList();
    create(300, 25, HeavyLinks::finest);
    fillOneLink();
    widestCode = client.create(HeavyLinks.widest()).code();
    newest = create(500, 500, n -> Map.of("url", "https://example.com/light/" + n)).getLast();

    click(tagged.subList(0, CLICKED_LINKS), new ObjectId(account.id()), 100);
    await()
        .atMost(PATIENCE)
        .until(() -> client.link(tagged.get(CLICKED_LINKS - 1).code()).clicks() == 100);
    importId = new Imports(client).run(Uploads.rejectedRows()).get("id").asText();
  }

  long linkCount() {
    return client
        .withHeader("X-Api-Key", key)
        .get("/rest/v3/short-urls")
        .json()
        .requiredAt("/shortUrls/pagination/totalItems")
        .asLong();
  }

  /**
   * Gives the account and each of its teams all its webhooks, and clicks to tell them of. Returns
   * how many.
   */
  int subscribe(String receiver) {
    Map<String, Object> webhook = Map.of("url", receiver, "events", EVENTS);
    race("webhooks", 10, _ -> client.post("/api/webhooks", webhook));
    List<Link> links =
        Parallel.map(
            teams.size(),
            4,
            n -> {
              Link link = teams.get(n).create(Map.of("url", "https://example.com/team"));
              IntStream.range(0, 10)
                  .forEach(_ -> client.post(teams.get(n).at("/api/webhooks"), webhook).expect(201));
              return link;
            });
    click(List.of(newest), new ObjectId(account.id()), 5000);
    for (int n = 0; n < teams.size(); n++) {
      click(List.of(links.get(n)), new ObjectId(teams.get(n).id()), 1000);
    }
    await().atMost(PATIENCE).until(() -> teams.getLast().links().getFirst().clicks() == 1000);
    return 10 * (teams.size() + 1);
  }

  /** The last five are asked for together with forty too many. Returns those that were made. */
  private List<Reply> race(String what, int limit, IntFunction<Reply> make) {
    List<Reply> made = new ArrayList<>(Parallel.map(limit - 5, 2, n -> make.apply(n).expect(201)));
    Parallel.map(45, 45, n -> make.apply(limit + n).expect(201, 409, 503)).stream()
        .filter(reply -> reply.status() == 201)
        .forEach(made::add);
    // Some may have been turned away for the crowd alone.
    while (made.size() < limit) {
      made.add(make.apply(made.size()).expect(201));
    }
    races.add(new Race(what, limit, made.size()));
    return made;
  }

  private List<Link> create(int count, int aCall, IntFunction<Map<String, Object>> request) {
    return IntStream.range(0, count)
        .mapToObj(request)
        .gather(Gatherers.windowFixed(aCall))
        .flatMap(
            some ->
                client
                    .post("/api/links/bulk", some)
                    .expect(200)
                    .json()
                    .get("items")
                    .valueStream()
                    .map(Link::from))
        .toList();
  }

  private void fillOneLink() {
    Map<String, Object> fields = HeavyLinks.largest(1000);
    fields.putAll(Map.of("alias", "largest-0", "private", true, "viewers", viewers));
    client.create(fields);
    for (int n = 1; n <= 20; n++) {
      Map<String, Object> edit = HeavyLinks.largest(1000 + n);
      edit.put("alias", "largest-" + n);
      client.patch("/api/links/largest-" + (n - 1), edit).expect(200);
    }
  }

  /** Every click has the longest texts, and no two have the same. */
  private void click(List<Link> links, ObjectId owner, int each) {
    int clicks = links.size() * each;
    long start = Instant.now().toEpochMilli() - clicks;
    ClickSender.send(
        stack,
        IntStream.range(0, clicks)
            .mapToObj(
                n -> {
                  Link link = links.get(n / each);
                  String name = HeavyLinks.wide(n, 100);
                  return new Click(
                      start + n,
                      new ObjectId(link.id()),
                      link.code(),
                      owner,
                      "curl/8.0",
                      "https://" + "r".repeat(230) + n + ".example/",
                      "",
                      "",
                      false,
                      new Click.Extras(
                          "https://example.com/" + HeavyLinks.wide(n % 60, Click.LONGEST_TEXT),
                          n + 1,
                          name,
                          name,
                          name));
                }));
  }
}
