package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.SharedStack;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * While MongoDB refuses someone's audit entries, as a crash would lose them, their deeds fail too.
 */
@ExtendWith(SharedStack.class)
class AuditFaultsTest {
  private static void refuseEntries(MongoClient mongo, Document validator) {
    mongo
        .getDatabase("tinyhop")
        .runCommand(new Document("collMod", "audit").append("validator", validator));
  }

  @Test
  void noDeedIsStoredWithoutItsEntry(Stack stack) {
    var anyone = new Client(stack.address());
    Account account = anyone.newAccount();
    Client user = account.client();
    anyone
        .withToken(
            anyone.signIn(SharedStack.ADMIN_USERNAME, SharedStack.ADMIN_PASSWORD).text("/token"))
        .patch("/api/admin/users/" + account.username(), Map.of("role", "admin"))
        .expect(200);
    Link link = user.create(Map.of("url", "https://example.com/audited", "tags", List.of("kept")));
    Map<String, ?> webhook = Map.of("url", "http://localhost", "events", List.of("link.broken"));
    String made = "/api/webhooks/" + user.post("/api/webhooks", webhook).text("/id");
    String page = "/api/shares/" + user.post("/api/shares", Map.of("tag", "kept")).text("/id");
    String key =
        "/api/keys/" + user.post("/api/keys", Map.of("name", "Kept", "scope", "read")).text("/id");
    String name = "n" + UUID.randomUUID();
    String throttle = "/api/admin/throttles/create?suffix=" + account.username();
    Supplier<List<String>> state =
        () ->
            Stream.of(
                    "/api/links",
                    "/api/webhooks",
                    "/api/shares",
                    "/api/keys",
                    "/api/admin/blocked-hosts",
                    "/api/admin/domains",
                    "/api/admin/overrides",
                    "/api/admin/users?q=" + name)
                .map(path -> user.get(path).expect(200).body())
                .toList();
    List<String> before = state.get();

    try (MongoClient mongo =
        MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      refuseEntries(mongo, new Document("by", new Document("$ne", account.username())));
      try {
        user.tryCreate(Map.of("url", "https://example.com/one"));
        user.post("/api/links/bulk", List.of(Map.of("url", "https://example.com/two")));
        user.patch("/api/tags/kept", Map.of("name", "renamed"));
        user.put("/api/admin/links/" + link.code() + "/block", Map.of());
        user.delete("/api/links/" + link.code());
        user.post("/api/webhooks", webhook);
        user.post("/api/shares", Map.of("tag", "other"));
        Stream.of(made, page, key).forEach(user::delete);
        user.put("/api/admin/blocked-hosts/" + name + ".example", Map.of());
        user.put("/api/admin/domains/" + name + ".example", Map.of());
        user.put(throttle, Map.of("rps", 5));
        user.post("/api/admin/users", Map.of("username", name, "password", name));
      } finally {
        refuseEntries(mongo, new Document());
      }
    }

    assertThat(state.get()).isEqualTo(before);
    user.post(
            "/api/links/bulk",
            IntStream.range(0, 120)
                .mapToObj(n -> Map.of("url", "https://example.com/" + n))
                .toList())
        .expect(200);
    assertThat(user.get("/api/audit?limit=2").json().findValuesAsText("subject"))
        .containsExactly("120 links", "Kept");
  }
}
