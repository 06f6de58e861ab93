package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The stack's limits are lifted for all, so each test sets knobs for a suffix of its own. */
class LimitsTest extends Journey {
  private static final int MONTH = 31 * 86_400;

  /** Knobs for a bucket that does not refill during a test. */
  private static Map<String, Object> holding(int tokens) {
    return Map.of("rps", tokens / 4096.0, "burst", 1, "window", 4096);
  }

  private static List<Map<String, String>> requests(int count) {
    return Stream.generate(() -> Map.of("url", newUrl())).limit(count).toList();
  }

  /** A caller as the gateway presents one from that address. */
  private Client from(String address, String service) {
    return anyone
        .at(URI.create("http://127.0.0.1:" + stack.port(service)))
        .withHeader("X-Real-IP", address);
  }

  @Test
  void everyKindOfCreateCostsATokenALinkUntilTheKnobsAreReset() {
    Client admin = admin();
    Account account = anyone.newAccount();
    Client user = account.client();
    String knobs = "/api/admin/throttles/create?suffix=" + account.username();
    admin.put(knobs, holding(5)).expect(200);

    Reply tooLarge = user.post("/api/links/bulk", requests(6));
    assertProblem(tooLarge, 429, "throttled");
    assertThat(tooLarge.text("/detail")).contains("6 tokens", "smaller parts");
    user.post("/api/links/bulk", requests(3)).expect(200);
    user.post("/api/tinyurl/create", Map.of("url", newUrl())).expect(200);
    assertThat(admin.get(knobs).text("/tokens")).isEqualTo("1");
    Link link = user.create(newUrl());

    Reply refused = user.tryCreate(Map.of("url", newUrl()));
    assertProblem(refused, 429, "throttled");
    assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(4000, 4096);
    assertThat(refused.header("RateLimit")).startsWith("\"create\";r=0;t=");
    assertThat(refused.header("RateLimit-Limit")).isEqualTo("5");
    assertThat(user.links()).hasSize(5);
    anyone.visit(link.code()).expect(302);
    stranger.create(newUrl());

    admin.delete(knobs).expect(204);
    user.create(newUrl());
  }

  @Test
  void guessesAtOneNameShareABucketHoweverTheyArrive() {
    Account account = anyone.newAccount();
    admin()
        .put("/api/admin/throttles/sign-in-by-name?suffix=" + account.username(), holding(2))
        .expect(200);
    anyone.signIn(account.username().toUpperCase(Locale.ROOT), "a guess").expect(401);
    Map<String, String> change =
        Map.of("password", "another password", "currentPassword", "a guess");
    account.client().patch("/api/me", change).expect(403);
    assertProblem(account.client().patch("/api/me", change), 429, "throttled");
    assertProblem(anyone.signIn(account.username(), account.password()), 429, "throttled");
  }

  @Test
  void anIpv6NetworkIsOneAddressAndAClientCannotChooseItsOwn() {
    Client admin = admin();
    admin
        .put("/api/admin/throttles/sign-in-by-address?suffix=2001:db8:0:1::1", holding(1))
        .expect(200);
    admin.put("/api/admin/throttles/sign-up?suffix=2001:db8:0:1::1", Map.of("rps", 0)).expect(200);
    from("2001:db8:0:1::2", "auth-service").signIn("nobody", "a guess").expect(401);
    Client neighbour = from("2001:db8:0:1::3", "auth-service");
    assertProblem(neighbour.signIn("nobody-else", "a guess"), 429, "throttled");
    assertThat(neighbour.signUp("N", "neighbour", "a password").expect(429).text("/error"))
        .contains("closed");
    from("2001:db8:0:2::3", "auth-service").newAccount();
    anyone.withHeader("X-Real-IP", "2001:db8:0:1::3").newAccount();
  }

  @Test
  void linkPasswordGuessesAreCountedAcrossInstances() {
    admin().put("/api/admin/throttles/link-password?suffix=203.0.113.7", holding(6)).expect(200);
    Link link = owner.create(Map.of("url", newUrl(), "password", "open sesame"));
    List<Integer> statuses =
        Parallel.map(
            20,
            10,
            i ->
                from("203.0.113.7", i % 2 == 0 ? "redirect-service" : "redirect-service-2")
                    .withHeader("Link-Password", "guess " + i)
                    .visit(link.code())
                    .expect(403, 429)
                    .status());
    assertThat(statuses).filteredOn(status -> status == 403).hasSize(6);
    anyone.withHeader("Link-Password", "open sesame").visit(link.code()).expect(302);
  }

  @Test
  void aWriteBeyondTheBudgetIsRefusedBeforeItHappens() {
    Client admin = admin();
    Account account = anyone.newAccount();
    Client user = account.client();
    String knobs = "/api/admin/budgets/writes?suffix=" + account.id();
    admin.put(knobs, Map.of("bytes", 100, "window", MONTH)).expect(200);
    user.tryCreate(Map.of("url", newUrl(), "typo", 1)).expect(422);
    Link link = user.create(newUrl());

    Reply refused = user.tryCreate(Map.of("url", newUrl()));
    assertProblem(refused, 429, "budget-spent");
    assertThat(refused.text("/detail")).contains("'writes'", admin.get(knobs).text("/resetsAt"));
    assertThat(user.links()).hasSize(1);
    user.deleteLink(link.code());
    assertThat(Metrics.sum(stack, "link-service", "tinyhop_budgets_exceeded_total")).isPositive();

    admin.put(knobs, Map.of("bytes", 1000)).expect(200);
    user.create(newUrl());
  }

  @Test
  void theReadAfterTheOneThatSpendsTheBudgetIsRefused() {
    Client admin = admin();
    Account account = anyone.newAccount();
    Client user = account.client();
    Link link = user.create(newUrl());
    String knobs = "/api/admin/budgets/reads?suffix=" + account.username();
    admin.put(knobs, Map.of("bytes", 100, "window", MONTH)).expect(200);

    String page = user.get("/api/links").expect(200).body();
    Reply refused = user.get("/api/tinyurl/userlinks");
    assertProblem(refused, 429, "budget-spent");
    assertThat(refused.text("/detail")).contains("'reads'");
    assertThat(admin.get(knobs).text("/used")).isEqualTo("" + page.length());
    user.visit(link.code()).expect(302);

    admin.delete(knobs).expect(204);
    assertThat(user.links()).hasSize(1);
  }

  @Test
  void knobsThatMakeNoSenseAreRefusedByName() {
    Client admin = admin();
    String knobs = "/api/admin/throttles/sign-up?suffix=203.0.113.8";
    assertInvalid(admin.put(knobs, Map.of("rps", -2)), "rps");
    assertInvalid(admin.put(knobs, Map.of("window", 0)), "window");
    assertInvalid(admin.put(knobs, Map.of()), "body");
    assertInvalid(admin.get("/api/admin/throttles/sign-up?suffix=office"), "suffix");
    assertInvalid(admin.put("/api/admin/budgets/reads", Map.of("bytes", -2)), "bytes");
    assertProblem(admin.get("/api/admin/throttles/other"), 404, "not-found");
  }
}
