package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RenameAndRestoreTest extends Journey {
  private static String unused() {
    return "r" + UUID.randomUUID();
  }

  private Reply rename(String code, String alias) {
    return owner.patch("/api/links/" + code, Map.of("alias", alias));
  }

  private Reply restore(String code) {
    return owner.post("/api/links/" + code + "/restore", Map.of());
  }

  private void assertEach(List<String> codes, Consumer<Reply> check) {
    codes.forEach(
        code ->
            replicas()
                .forEach(
                    replica ->
                        onceItHasSpread()
                            .untilAsserted(() -> check.accept(anyone.at(replica).visit(code)))));
  }

  @Test
  void aRenamedLinkKeepsItsClicksAndEveryCodeFollowsIt() {
    Link link = owner.create(newUrl());
    Client person = anyone.withUserAgent(CHROME);
    person.visit(link.code()).expect(302);
    List<String> codes = List.of(link.code(), unused(), unused());
    person.visit(codes.get(1)).expect(404);
    rename(link.code(), codes.get(1)).expect(200);
    JsonNode renamed = rename(codes.get(1), codes.get(2)).expect(200).json();

    assertThat(renamed.get("formerCodes"))
        .map(JsonNode::asText)
        .containsExactly(codes.get(1), codes.get(0));
    person.visit(codes.get(2)).expect(302);
    assertThat(counted(owner, link, 2).code()).isEqualTo(codes.get(2));
    assertThat(owner.get("/api/stats").json().get("topLinks"))
        .filteredOn(top -> top.get("code").asText().equals(codes.get(2)))
        .map(top -> top.get("clicks").asInt())
        .containsExactly(2);
    assertThat(owner.links()).filteredOn(listed -> codes.contains(listed.code())).hasSize(1);
    assertThat(owner.get("/api/links/" + link.code() + "/history").text("/items/0/changes/0/field"))
        .isEqualTo("alias");
    codes.forEach(
        code ->
            assertProblem(
                stranger.tryCreate(Map.of("url", newUrl(), "alias", code)), 409, "alias-taken"));

    String url = newUrl();
    owner.patch("/api/links/" + codes.get(1), Map.of("url", url)).expect(200);
    assertEach(codes, reply -> assertThat(reply.headers().firstValue("Location")).contains(url));
    admin().put("/api/admin/links/" + codes.get(1) + "/block", Map.of()).expect(200);
    assertEach(codes, reply -> assertProblem(reply, 410, "blocked"));
    admin().delete("/api/admin/links/" + codes.get(2) + "/block").expect(204);
    owner.deleteLink(codes.get(2));
    assertEach(codes, reply -> assertProblem(reply, 410, "deleted"));
    restore(codes.get(2)).expect(200);
    assertEach(codes, reply -> assertThat(reply.status()).isEqualTo(302));
    assertThat(rename(codes.get(2), link.code()).expect(200).text("/code")).isEqualTo(link.code());
  }

  @Test
  void aTakenAliasChangesNothing() {
    Link link = owner.create(newUrl());
    assertProblem(
        owner.patch(
            "/api/links/" + link.code(),
            Map.of("alias", stranger.create(newUrl()).code(), "url", newUrl())),
        409,
        "alias-taken");
    assertThat(owner.link(link.code())).isEqualTo(link);
  }

  @Test
  void ofTwoRenamesToOneAliasOneWins() {
    String alias = unused();
    List<String> codes = Stream.generate(() -> owner.create(newUrl()).code()).limit(6).toList();
    assertThat(codes.parallelStream().map(code -> rename(code, alias).status()).sorted().toList())
        .containsExactly(200, 409, 409, 409, 409, 409);
  }

  @Test
  void aRestoredLinkIsAsItWasButForACodeThatWasUsedAgain() {
    Link link =
        owner.create(
            Map.of(
                "url",
                newUrl(),
                "alias",
                unused(),
                "expiresAt",
                Instant.now().plusSeconds(600).toString()));
    owner.deleteLink(link.code());
    assertThat(owner.items("/api/links?status=deleted", Link::from))
        .map(Link::id)
        .contains(link.id());
    assertProblem(
        stranger.post("/api/links/" + link.code() + "/restore", Map.of()), 404, "not-found");
    assertThat(Link.from(restore(link.code()).expect(200).json())).isEqualTo(link);

    String alias = unused();
    rename(link.code(), alias).expect(200);
    owner.deleteLink(alias);
    Link successor = owner.create(Map.of("url", newUrl(), "alias", alias));
    assertProblem(restore(alias), 409, "conflict");
    assertThat(restore(link.code()).expect(200).text("/id")).isEqualTo(link.id());
    assertEach(
        List.of(alias),
        reply -> assertThat(reply.headers().firstValue("Location")).contains(successor.url()));
  }

  @Test
  void everyCodeFollowsAHandoverAndAnExport() {
    Client mover = anyone.newAccount().client();
    String before = unused();
    String after = unused();
    mover.create(Map.of("url", newUrl(), "alias", before + "-1", "private", true));
    mover.patch("/api/links/" + before + "-1", Map.of("alias", before + "-2")).expect(200);
    new Imports(owner).run(mover.get("/api/export").body().replace(before, after));
    assertThat(owner.link(after + "-1").code()).isEqualTo(after + "-2");

    Team team = Team.madeBy(mover);
    new Imports(mover)
        .awaitEnd(
            mover
                .post(
                    "/api/transfers",
                    Map.of("to", Map.of("team", team.id()), "codes", List.of(before + "-2")))
                .expect(202)
                .header("Location"));
    assertThat(mover.get(team.at("/api/links/" + before + "-1")).expect(200).text("/code"))
        .isEqualTo(before + "-2");
  }
}
