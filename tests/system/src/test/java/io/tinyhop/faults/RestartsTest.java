package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.SharedStack;
import io.tinyhop.stacks.Stacks;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RestartsTest extends Drill {
  @Test
  void stoppingOneOfTwoReplicasFailsNoRequestAndLosesNoClick() {
    Traffic traffic = startTraffic();

    stack.stop("redirect-service-2");
    traffic.goOn(Duration.ofSeconds(1));

    traffic.assertAllServedAndCountedOnce();
  }

  @Test
  void killingOneLosesNoClick() {
    Traffic traffic = startTraffic();
    traffic.goOn(Duration.ofSeconds(2));

    kill("redirect-service-2");
    traffic.goOn(Duration.ofSeconds(1));

    traffic.assertAllServedAndCountedThroughAKill();
  }

  @Test
  void clicksOfTheLastMomentBeforeAKillAreCountedOnce() {
    Link link = cachedLink(Map.of());
    Client replica = replicas(anyone).getLast();
    for (int visit = 0; visit < 200; visit++) {
      replica.visit(link.code()).expect(302);
    }

    kill("redirect-service-2");
    mend();

    await()
        .atMost(Duration.ofSeconds(60))
        .during(Duration.ofMillis(2500))
        .untilAsserted(() -> assertThat(owner.link(link.code()).allClicks()).isEqualTo(200));
  }

  @Test
  void servicesStartBeforeTheirStoresStayLiveAndBecomeReadyWithNoRestart() {
    List<String> services =
        List.of("auth-service", "link-service", "redirect-service", "counter-worker", "expiry-job");
    stack.down();

    services.forEach(stack::launch);
    for (String service : services) {
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> management(service).get("/q/health/live").status() == 200);
    }
    assertThat(Parallel.map(5, 5, n -> management(services.get(n)).get("/q/health/ready").status()))
        .containsOnly(503);
    List<Long> pids =
        services.stream().map(name -> stack.process(name).orElseThrow().pid()).toList();
    mend();

    startTraffic().assertAllServedAndCountedOnce();
    assertThat(services.stream().map(name -> stack.process(name).orElseThrow().pid()))
        .containsExactlyElementsOf(pids);
  }

  @Test
  void aPurgeKilledHalfwayIsFinishedByTheNextRun() {
    Link kept = owner.create("https://example.com/kept");
    List<Link> ended = Parallel.map(60, 4, n -> owner.create("https://example.com/ended/" + n));
    ended.forEach(link -> owner.deleteLink(link.code()));
    Map<String, String> settings = new HashMap<>(stack.serviceSettings());
    settings.putAll(
        Map.of(
            "TINYHOP_PURGE_CRON",
            "* * * * * ?",
            "TINYHOP_PURGE_AFTER",
            "0s",
            "TINYHOP_PURGE_BATCH",
            "20",
            "TINYHOP_PURGE_PAUSE",
            "300ms"));
    Stack eager = Stacks.in(SharedStack.HOME.resolve("purge"), settings);
    try {
      eager.start("expiry-job");
      Client job = new Client(URI.create("http://127.0.0.1:" + eager.managementPort("expiry-job")));
      await()
          .pollInterval(Duration.ofMillis(20))
          .until(() -> !job.get("/q/metrics").body().contains("tinyhop_links_purged_total 0.0"));
      eager.process("expiry-job").orElseThrow().destroyForcibly();
      assertThat(statusesOf(ended)).contains(410);
      await().until(() -> eager.process("expiry-job").isEmpty());

      eager.start("expiry-job");

      await()
          .atMost(Duration.ofSeconds(60))
          .pollInterval(Duration.ofSeconds(1))
          .untilAsserted(() -> assertThat(statusesOf(ended)).containsOnly(404));
      assertEveryReplicaAnswers(kept, 302);
    } finally {
      eager.down();
    }
  }

  private List<Integer> statusesOf(List<Link> links) {
    return links.stream().map(link -> anyone.visit(link.code()).status()).toList();
  }
}
