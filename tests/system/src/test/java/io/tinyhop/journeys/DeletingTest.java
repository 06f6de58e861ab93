package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeletingTest extends Journey {
  @Test
  void everyInstanceStopsRedirectingWithinASecond() {
    Link link = owner.create(newUrl());
    assertEveryReplicaAnswers(link, 302);

    owner.deleteLink(link.code());

    onceItHasSpread().untilAsserted(() -> assertEveryReplicaAnswers(link, 410));
    assertProblem(anyone.visit(link.code()), 410, "deleted");
    assertProblem(anyone.get("/api/tinyurl/" + link.code()), 410, "deleted");
  }

  @Test
  void aDeleteThatRacesWithFirstVisitsStillWins() {
    for (int round = 0; round < 20; round++) {
      Link link = owner.create(newUrl());
      Parallel.map(
          5,
          5,
          i ->
              i == 0
                  ? owner.delete("/api/links/" + link.code()).expect(204)
                  : anyone.at(replicas().get(i % 2)).visit(link.code()).expect(302, 410));
      onceItHasSpread().untilAsserted(() -> assertEveryReplicaAnswers(link, 410));
    }
  }

  @Test
  void aDeletedLinkLeavesTheLists() {
    Link kept = owner.create(newUrl());
    Link deleted = owner.create(newUrl());
    owner.deleteLink(deleted.code());

    assertThat(owner.links())
        .extracting(Link::code)
        .contains(kept.code())
        .doesNotContain(deleted.code());
    assertThat(owner.get("/api/tinyurl/userlinks").body())
        .contains(kept.code())
        .doesNotContain(deleted.code());
  }

  @Test
  void aCodeThatItsOwnerMakesAgainStartsWithNoClicks() {
    Link first = owner.create(newUrl());
    assertEveryReplicaAnswers(first, 302);
    counted(owner, first, 2);
    owner.deleteLink(first.code());
    onceItHasSpread().untilAsserted(() -> assertEveryReplicaAnswers(first, 410));

    Link second = Link.from(owner.tryCreate(Map.of("url", first.url())).expect(201).json());

    assertThat(second.code()).isEqualTo(first.code());
    assertThat(second.id()).isNotEqualTo(first.id());
    assertThat(owner.link(second.code()).allClicks()).isZero();
    onceItHasSpread()
        .until(
            () ->
                replicas().stream()
                    .allMatch(r -> anyone.at(r).head("/" + second.code()).status() == 302));
    anyone.visit(second.code()).expect(302);
    assertThat(counted(owner, second, 1).clicks()).isEqualTo(1);
  }

  private void assertEveryReplicaAnswers(Link link, int status) {
    assertThat(replicas())
        .extracting(replica -> anyone.at(replica).visit(link.code()).status())
        .containsOnly(status);
  }
}
