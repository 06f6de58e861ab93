package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

/** Deleting an account. What remains of it can only be seen in the database. */
class LeavingTest extends Journey {
  @Test
  void leavingNeedsThePassword() {
    assertInvalid(owner.delete("/api/me"), "currentPassword");
    assertProblem(
        owner.sendJson("DELETE", "/api/me", Map.of("currentPassword", "wrong")),
        403,
        "wrong-password");
    owner.get("/api/me").expect(200);
  }

  @Test
  void anAccountsLinksClicksAndKeysGoWithIt() {
    Account account = anyone.newAccount();
    Client client = account.client();
    String key =
        client.post("/api/keys", Map.of("name", "k", "scope", "write")).expect(201).text("/key");
    Link clicked = client.create(Map.of("url", newUrl(), "title", "Confidential"));
    anyone.visit(clicked.code()).expect(302);
    client.deleteLink(client.create(newUrl()).code());
    List<Link> links = Parallel.map(220, 8, _ -> client.create(newUrl()));
    Link kept = stranger.create(newUrl());
    counted(client, clicked, 1);
    Bson owned = Filters.eq("owner", new ObjectId(account.id()));
    Bson counter = Filters.eq(new ObjectId(client.get("/api/links/" + clicked.code()).text("/id")));
    Bson keys = Filters.eq("accountId", new ObjectId(account.id()));

    try (MongoClient mongo =
        MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      MongoDatabase database = mongo.getDatabase("tinyhop");
      assertThat(database.getCollection("counters").countDocuments(counter)).isOne();
      assertThat(database.getCollection("apiKeys_v3").find(keys).first().toJson())
          .doesNotContain(key);

      client
          .sendJson("DELETE", "/api/me", Map.of("currentPassword", account.password()))
          .expect(200);
      // For a moment, link-service still remembers the token.
      client.tryCreate(Map.of("url", newUrl())).expect(201, 401);

      await()
          .atMost(Duration.ofSeconds(10))
          .untilAsserted(
              () -> {
                for (URI replica : replicas()) {
                  assertProblem(anyone.at(replica).visit(clicked.code()), 410, "deleted");
                  assertProblem(anyone.at(replica).visit(links.getLast().code()), 410, "deleted");
                }
                assertThat(database.getCollection("links").find(owned).map(Document::toJson))
                    .hasSizeGreaterThan(links.size())
                    .noneMatch(json -> json.contains("example") || json.contains("Confidential"));
                assertThat(database.getCollection("counters").countDocuments(counter)).isZero();
              });
      assertThat(database.getCollection("apiKeys_v3").countDocuments(keys)).isZero();
    }
    anyone.visit(kept.code()).expect(302);
  }

  @Test
  void theNextHolderOfAUsernameInheritsNothing() {
    Account first = anyone.newAccount();
    Link link = first.client().create(newUrl());

    admin().delete("/api/admin/users/" + first.username()).expect(204);
    anyone.signUp("Second", first.username(), first.password()).expect(200);

    Client second =
        anyone.withToken(anyone.signIn(first.username(), first.password()).text("/token"));
    assertThat(second.links()).isEmpty();
    assertProblem(first.client().get("/api/keys"), 401, "unauthenticated");
    await()
        .atMost(Duration.ofSeconds(10))
        .untilAsserted(() -> assertProblem(anyone.visit(link.code()), 410, "deleted"));
  }
}
