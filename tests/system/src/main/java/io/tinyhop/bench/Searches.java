package io.tinyhop.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.Stack;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.types.ObjectId;

/** Times the first page of many kinds of search in one large account. */
final class Searches implements Scenario {
  record Case(String name, String query, boolean matches) {}

  private static final int WARM_UP_ROUNDS = 2;
  private static final int ROUNDS = 5;
  static final List<Case> FILTERS =
      List.of(
          new Case("listing", "", true),
          new Case("common word", "q=garden", true),
          new Case("rare word", "q=zeppelin", true),
          new Case("old word", "q=archive", true),
          new Case("one letter", "q=z", true),
          new Case("two letters", "q=zq", true),
          new Case("two digits", "q=12", true),
          new Case("old prefix", "q=invoice", true),
          new Case("common words", "q=summer+sale+tickets+newsletter", true),
          new Case("common and rare", "q=example+zepp", true),
          new Case("common and old", "q=garden+archive", true),
          new Case("words never together", "q=watch+newsletter", false),
          new Case("no match", "q=nothinghasthis", false),
          new Case("rare tag", "tag=press", true),
          new Case("old tag", "tag=legacy", true),
          new Case("tag and word", "tag=press&q=garden", true),
          new Case("domain", "domain=" + SeededLinks.DOMAIN, true),
          new Case("active", "status=active", true),
          new Case("expired", "status=expired", true),
          new Case("blocked", "status=blocked", true),
          new Case("used up", "status=used-up", false));

  static final List<Case> ORDERS =
      Stream.of("clicks", "title", "code", "created")
          .flatMap(
              sort ->
                  Stream.of("asc", "desc")
                      .map(
                          order ->
                              new Case(
                                  sort + ", " + order, "sort=" + sort + "&order=" + order, true)))
          .toList();

  private final List<Case> cases;
  private final int targetMillis;

  Searches(List<Case> cases, int targetMillis) {
    this.cases = cases;
    this.targetMillis = targetMillis;
  }

  @Override
  public void run(Stack stack, Path scratch, Options options, Report report) {
    Account account = new Client(stack.address()).newAccount();
    report.progress("Inserting %,d links", options.links());
    SeededLinks seeded = new SeededLinks(new ObjectId(account.id()), options.links());
    seeded.insertInto(stack, report);
    Client client = account.client();
    // The service did not see these links written, so a search has to point it at them.
    client.get("/api/links?q=zeppelin").expect(200);
    seeded.awaitSearchIndex(stack, report);

    time(client, cases, targetMillis, report);

    report.progress("%nCreating links in the same account");
    int creates = 10_000;
    long start = System.nanoTime();
    Parallel.map(creates, 64, n -> client.create(Destinations.numbered(options.links() + n)));
    report.figure("creates/s", "%.0f", creates * 1e9 / (System.nanoTime() - start));
  }

  static void time(Client client, List<Case> cases, int targetMillis, Report report) {
    long[][] millis = new long[cases.size()][WARM_UP_ROUNDS + ROUNDS];
    Map<Case, JsonNode> pages = new HashMap<>();
    for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      for (int i = 0; i < cases.size(); i++) {
        long start = System.nanoTime();
        Reply reply = client.get("/api/links?" + cases.get(i).query());
        millis[i][round] = (System.nanoTime() - start) / 1_000_000;
        pages.put(cases.get(i), reply.expect(200).json());
      }
    }

    report.section("Milliseconds for a page of up to 100: first ever, median, slowest");
    for (int i = 0; i < cases.size(); i++) {
      Case search = cases.get(i);
      long[] measured = Arrays.stream(millis[i]).skip(WARM_UP_ROUNDS).sorted().toArray();
      JsonNode page = requireNonNull(pages.get(search));
      int found = page.required("items").size();
      boolean whole = found == 100 || !page.hasNonNull("next");
      report.figure(
          search.name(),
          "%5d %5d %5d  %3d links  %s",
          millis[i][0],
          measured[ROUNDS / 2],
          measured[ROUNDS - 1],
          found,
          search.query());
      report.require(search.name() + ": a whole page", whole && (found > 0) == search.matches());
      report.target(
          search.name() + ": under " + targetMillis + " ms", measured[ROUNDS - 1] < targetMillis);
    }
  }
}
