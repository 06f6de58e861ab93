package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Team;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HandoverFaultsTest extends Drill {
  private static final int LINKS = 6000;

  @Test
  void aKillInTheMiddleLosesNothingAndNoVisitFails() {
    Account giver = anyone.newAccount();
    var imports = new Imports(giver.client());
    imports.run(
        "url,clicks\n"
            + IntStream.range(0, LINKS)
                .mapToObj(i -> "https://example.com/" + i + ",7\n")
                .collect(Collectors.joining()));
    List<Link> before = giver.client().links();
    Team team = Team.madeBy(owner);
    team.admit(giver.client(), "editor");
    String progress = team.takeAllFrom(giver.client());
    await()
        .pollInterval(Duration.ofMillis(10))
        .until(() -> imports.report(progress).get("moved").asInt() > 0);
    assertThat(imports.report(progress).get("state").asText()).isEqualTo("running");

    kill("link-service");
    giver
        .client()
        .sendJson("DELETE", "/api/me", Map.of("currentPassword", giver.password()))
        .expect(409);
    stack.launch("link-service");
    Random random = new Random(14);
    await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofMillis(20))
        .until(
            () -> {
              Link link = before.get(random.nextInt(LINKS));
              assertThat(anyone.head("/" + link.code()).location()).isEqualTo(link.url());
              return giver.client().get(progress).body().contains("done");
            });

    assertThat(imports.report(progress).get("moved").asInt()).isEqualTo(LINKS);
    assertThat(team.links()).isEqualTo(before);
    assertThat(giver.client().links()).isEmpty();
  }
}
