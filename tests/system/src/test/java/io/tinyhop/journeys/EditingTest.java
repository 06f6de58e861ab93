package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.client.Reply;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditingTest extends Journey {
  private static Reply edit(Client caller, Link link, String json) {
    return caller
        .withHeader("Content-Type", "application/json")
        .send("PATCH", "/api/links/" + link.code(), BodyPublishers.ofString(json));
  }

  private List<JsonNode> history(Link link) {
    return owner.items("/api/links/" + link.code() + "/history?limit=30", change -> change);
  }

  @Test
  void aNewDestinationIsLiveOnEveryInstanceWithinASecond() {
    Link link = owner.create(newUrl());
    replicas().forEach(replica -> anyone.at(replica).visit(link.code()).expect(302));

    edit(owner, link, "{\"url\":\"example.org/new\"}").expect(200);

    onceItHasSpread()
        .untilAsserted(
            () ->
                assertThat(replicas())
                    .allSatisfy(
                        replica ->
                            assertThat(anyone.at(replica).visit(link.code()).location())
                                .isEqualTo("https://example.org/new")));
    assertThat(owner.create(link.url()).code())
        .as("the old request gets a link of its own")
        .isNotEqualTo(link.code());
  }

  @Test
  void anEditKeepsEveryProtectionThatItDoesNotNameAndNullClears() {
    String viewer = anyone.newAccount().username();
    Link link =
        owner.create(
            Map.of(
                "url",
                newUrl(),
                "private",
                true,
                "viewers",
                List.of(viewer),
                "password",
                "secret",
                "maxClicks",
                5,
                "title",
                "Old"));

    Reply kept =
        edit(owner, link, "{\"url\":\"https://example.org/\",\"title\":null,\"tags\":[\"a\"]}")
            .expect(200);
    assertThat(
            Stream.of(
                    "/private",
                    "/viewers/0",
                    "/hasPassword",
                    "/maxClicks",
                    "/title",
                    "/tags/0",
                    "/expiresAt")
                .map(kept::text))
        .containsExactly("true", viewer, "true", "5", "null", "a", link.expiresAt().toString());

    Reply cleared = edit(owner, link, "{\"password\":null,\"maxClicks\":null}").expect(200);
    assertThat(Stream.of("/private", "/hasPassword", "/maxClicks").map(cleared::text))
        .containsExactly("true", "false", "null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"privat":false}        | privat
      {"private":"no"}        | private
      {"url":null}            | url
      {"url":"javascript:1"}  | url
      {"alias":"api/x"}       | alias
      {"domain":"a.example"}  | domain
      {"redirectStatus":301}  | redirectStatus
      {"maxClicks":0}         | maxClicks
      {"maxClicks":""}        | maxClicks
      {"password":""}         | password
      {"tags":[null]}         | tags
      {"viewers":["nobody"]}  | viewers
      """)
  void aBadEditNamesItsFieldAndChangesNothing(String json, String field) {
    Link link = owner.create(Map.of("url", newUrl(), "private", true));

    assertInvalid(edit(owner, link, json), field);

    assertThat(owner.get("/api/links/" + link.code()).text("/version")).isEqualTo("1");
  }

  @Test
  void ofConcurrentEditsWithOneTagExactlyOneWins() {
    Link link = owner.create(newUrl());
    Client guarded =
        owner.withHeader("If-Match", owner.get("/api/links/" + link.code()).header("ETag"));

    List<Integer> statuses =
        Parallel.map(8, 8, n -> edit(guarded, link, "{\"title\":\"" + n + "\"}").status());

    assertThat(statuses).containsOnly(200, 412).containsOnlyOnce(200);
    assertProblem(guarded.delete("/api/links/" + link.code()), 412, "changed-meanwhile");
  }

  @Test
  void theLastHundredChangesSayWhoWhenAndWhatButNoPassword() {
    Link link = owner.create(newUrl());
    IntStream.rangeClosed(1, 101)
        .forEach(n -> edit(owner, link, "{\"title\":\"t" + n + "\"}").expect(200));
    edit(owner, link, "{\"title\":\"t101\",\"password\":\"hush-hush\"}").expect(200);

    List<JsonNode> changes = history(link);

    assertThat(changes).hasSize(100);
    assertThat(changes.getFirst().get("changes"))
        .hasToString("[{\"field\":\"password\",\"from\":false,\"to\":true}]");
    assertThat(changes.getLast().get("changes"))
        .hasToString("[{\"field\":\"title\",\"from\":\"t2\",\"to\":\"t3\"}]");
    assertThat(changes.getFirst().get("by").asText()).startsWith("user-");
    assertThat(Instant.parse(changes.getFirst().get("at").asText())).isAfter(link.createdAt());
  }

  @Test
  void aLimitSetLaterCountsTheClicksSoFar() {
    Link link = owner.create(newUrl());
    anyone.visit(link.code()).expect(302);
    counted(owner, link, 1);

    assertThat(edit(owner, link, "{\"maxClicks\":1}").text("/status")).isEqualTo("used-up");
    assertThat(edit(owner, link, "{\"maxClicks\":2}").text("/status")).isEqualTo("active");
  }

  @Test
  void aLimitThatIsAddedStartsFromTheTotalAsShown() {
    Link link = owner.create(newUrl());
    Client visitor = inBrowser(anyone);
    Parallel.map(20, 1, _ -> visitor.visit(link.code()).expect(302));
    counted(owner, link, 20);
    owner.patch("/api/links/" + link.code(), Map.of("maxClicks", 25)).expect(200);
    replicas()
        .forEach(
            replica ->
                onceItHasSpread()
                    .until(() -> anyone.at(replica).head("/" + link.code()).status() == 200));

    assertThat(Parallel.map(25, 1, _ -> visitor.visit(link.code()).status()))
        .filteredOn(status -> status == 302)
        .hasSize(5);
  }

  @Test
  void aStaleTagMatchesNoLaterLinkWithTheSameAlias() {
    String alias = "again-" + UUID.randomUUID();
    String tag = owner.tryCreate(Map.of("url", newUrl(), "alias", alias)).header("ETag");
    owner.deleteLink(alias);
    String fresh =
        owner.tryCreate(Map.of("url", newUrl(), "alias", alias)).expect(201).header("ETag");

    Client stale = owner.withHeader("If-Match", tag);
    assertProblem(
        stale.patch("/api/links/" + alias, Map.of("title", "x")), 412, "changed-meanwhile");
    assertProblem(stale.delete("/api/links/" + alias), 412, "changed-meanwhile");
    owner
        .withHeader("If-Match", fresh)
        .patch("/api/links/" + alias, Map.of("title", "x"))
        .expect(200);
  }
}
