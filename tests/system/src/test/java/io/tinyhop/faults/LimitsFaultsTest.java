package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Account;
import io.tinyhop.client.Parallel;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class LimitsFaultsTest extends Drill {
  @Test
  void withTheLimitsRedisFrozenCallsPassAndGuessesAreStillLimited() {
    Account victim = anyone.newAccount();
    double unchecked = metric("link-service", "tinyhop_limits_unchecked_total");
    freeze("redis-limits");

    owner.create("https://example.com/" + UUID.randomUUID());
    assertThat(owner.links()).hasSize(1);
    assertThat(metric("link-service", "tinyhop_limits_unchecked_total")).isGreaterThan(unchecked);

    // The default bucket holds 60, and gains 5 every 20 s.
    List<Integer> statuses =
        Parallel.map(
            80, 2, _ -> anyone.signIn(victim.username(), "a guess").expect(401, 429).status());
    assertThat(statuses).filteredOn(status -> status == 401).hasSizeBetween(60, 70);

    mend();
    await().until(() -> anyone.signIn(victim.username(), victim.password()).status() == 200);
  }
}
