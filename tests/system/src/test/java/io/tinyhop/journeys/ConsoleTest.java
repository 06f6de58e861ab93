package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.runner.Stack;
import io.tinyhop.runner.demo.Demo;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.Commands;
import io.tinyhop.stacks.SharedStack;
import io.tinyhop.testing.Checkout;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs the console's own programs against the stack. */
class ConsoleTest extends Journey {
  private static final Path CONSOLE = Checkout.root().resolve("gateway/console");

  @Test
  void theJourneysPassInChromium() throws Exception {
    Demo.Filled demo = Demo.fill(stack);
    runJourneys(
        stack,
        "plain",
        Map.of("CONSOLE_DEMO", demo.username(), "CONSOLE_DEMO_PASSWORD", demo.password()));
  }

  /** Runs one project of playwright.config.ts. */
  static void runJourneys(Stack stack, String project, Map<String, String> more) {
    assumeTrue(
        !System.getenv().getOrDefault("CONSOLE_BROWSER", "").isEmpty(),
        "CONSOLE_BROWSER names no Chromium");
    var environment = new HashMap<>(more);
    environment.put("CONSOLE_ADDRESS", stack.address().toString());
    environment.put("CONSOLE_ADMIN", SharedStack.ADMIN_USERNAME);
    environment.put("CONSOLE_ADMIN_PASSWORD", SharedStack.ADMIN_PASSWORD);
    assertThat(
            Commands.run(
                environment,
                Toolchain.program("npm").toString(),
                "--prefix",
                CONSOLE.toString(),
                "run",
                "journeys",
                "--",
                "--project",
                project))
        .contains(" passed");
  }

  @Test
  void theDemoLeavesAnAccountWithMonthsOfClicksFromManyCountries() throws Exception {
    Demo.fill(stack); // So that the codes are taken.
    Demo.Filled filled = Demo.fill(stack);
    Client demo =
        anyone.withToken(
            anyone.signIn(filled.username(), filled.password()).expect(200).text("/token"));
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> demo.links().stream().mapToLong(Link::allClicks).sum() == filled.clicks());
    JsonNode year =
        demo.get("/api/stats?interval=month&from=" + LocalDate.now(ZoneOffset.UTC).minusYears(1))
            .expect(200)
            .json();
    assertThat(demo.links()).hasSize(6);
    assertThat(year.get("series"))
        .filteredOn(month -> month.get("clicks").asInt() > 0)
        .hasSizeGreaterThanOrEqualTo(6);
    assertThat(year.get("countries")).hasSizeGreaterThan(12);
  }
}
