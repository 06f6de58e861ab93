package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Team;
import io.tinyhop.stacks.Receiver;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An event says what a change did, however soon the next one follows. */
class TruthfulEventsTest extends Journey {
  private static final String[] CHANGES = {"link.created", "link.updated", "link.deleted"};

  private static void assertHears(Receiver receiver, String... events) {
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () ->
                assertThat(receiver.events())
                    .map(event -> event.get("type").asText() + " " + event.at("/data/id").asText())
                    .containsExactly(events));
  }

  @Test
  void aDeleteNamesTheDeletedLinkAndNotTheOneThatTookItsCode() throws IOException {
    Client user = anyone.newAccount().client();
    try (var receiver = new Receiver(user, CHANGES)) {
      Link first = user.create(newUrl());
      user.deleteLink(first.code());
      Link second = user.create(Map.of("url", newUrl(), "alias", first.code()));

      assertHears(
          receiver,
          "link.created " + first.id(),
          "link.deleted " + first.id(),
          "link.created " + second.id());
      user.delete(receiver.path()).expect(204);
    }
  }

  @Test
  void bothOwnersHearOfAHandoverAndNeitherOfTheOthersEdits() throws IOException {
    Client user = anyone.newAccount().client();
    Team team = Team.madeBy(user);
    Client ofTeam = team.key("write");
    try (var giver = new Receiver(user, CHANGES);
        var taker = new Receiver(ofTeam, CHANGES)) {
      Link link = user.create(newUrl());
      new Imports(user).awaitEnd(team.takeAllFrom(user));
      String secret = newUrl();
      ofTeam.patch("/api/links/" + link.code(), Map.of("url", secret, "private", true)).expect(200);

      assertHears(taker, "link.updated " + link.id(), "link.updated " + link.id());
      assertHears(giver, "link.created " + link.id(), "link.deleted " + link.id());
      assertThat(giver.events().toString()).doesNotContain(secret);
      user.delete(giver.path()).expect(204);
      ofTeam.delete(taker.path()).expect(204);
    }
  }

  /**
   * MongoDB answers a place that it cannot find with error 280, as after a move to another server.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eventsGoOnFromTheChangeOfAnOwnerWhoHasNoWebhookAnyMore(boolean isOwnerKnown)
      throws IOException {
    Client user = anyone.newAccount().client();
    try (var receiver = new Receiver(user, CHANGES);
        MongoClient mongo =
            MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      MongoDatabase database = mongo.getDatabase("tinyhop");
      String first = "link.created " + user.create(newUrl()).id();
      assertHears(receiver, first);
      // Taking the lease keeps link-service from reading on meanwhile.
      MongoCollection<Document> leases = database.getCollection("leases_v3");
      leases.updateOne(
          Filters.eq("link-events"),
          Updates.combine(
              Updates.set("holder", "test"), Updates.set("until", Instant.now().plusSeconds(4))));
      await().pollDelay(Duration.ofMillis(1500)).until(() -> true);
      try (var changes =
          database
              .getCollection("links")
              .watch(List.of(Aggregates.match(Filters.eq("operationType", "insert"))))
              .cursor()) {
        stranger.create(newUrl());
        var change = changes.next();
        database
            .getCollection("bookmarks")
            .updateOne(
                Filters.eq("link-events"),
                Updates.combine(
                    Updates.set("place", change.getResumeToken().toJson()),
                    isOwnerKnown
                        ? Updates.set("owner", change.getFullDocument().get("owner"))
                        : Updates.unset("owner")));
      }
      String second = "link.created " + user.create(newUrl()).id();

      if (isOwnerKnown) {
        assertHears(receiver, first, second);
      } else {
        await()
            .atMost(Duration.ofSeconds(30))
            .until(() -> user.get("/api/webhooks").text("/items/0/dropped").equals("1"));
        assertHears(receiver, first, "link.created " + user.create(newUrl()).id());
      }
      user.delete(receiver.path()).expect(204);
    }
  }
}
