package io.tinyhop.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.vertx.redis.client.Command;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class BudgetTest {
  private final String name = UUID.randomUUID().toString();
  private final List<String> exceeded = new ArrayList<>();
  private final Budget budget = instance();

  private Budget instance() {
    return new Budget(
        TestRedis.CALLS,
        name,
        new Budget.Knobs(100, 31 * 86_400),
        (suffix, _) -> exceeded.add(suffix));
  }

  @Test
  void aWriteThatDoesNotFitCostsNothingAndIsReportedOnce() {
    assertThat(budget.take("a", 60).allowed()).isTrue();
    assertThat(budget.take("a", 41).allowed()).isFalse();
    assertThat(instance().take("a", 41).allowed()).isFalse();
    assertThat(budget.take("a", 40).allowed()).isTrue();
    assertThat(budget.take("b", 100).allowed()).isTrue();
    assertThat(exceeded).containsExactly("a");
  }

  @Test
  void aReadMayOverdrawAndTheNextIsRefusedWithoutAskingAgain() {
    assertThat(budget.check("a").allowed()).isTrue();
    budget.charge("a", 500);
    assertThat(budget.check("a").allowed()).isFalse();
    TestRedis.send(Command.DEL, "tinyhop:{budget:" + name + "}:state:a");
    assertThat(budget.check("a").allowed()).isFalse();
    await().until(() -> budget.check("a").allowed());
  }

  @Test
  void pacedWorkWaitsForTheNextWindow() {
    assertThat(budget.pace("a", 500)).isZero();
    assertThat(budget.pace("a", 1)).isPositive();
    budget.set("b", null, 1);
    Instant end = budget.take("b", 100).windowEnd();
    await().until(() -> budget.pace("b", 100).isZero());
    assertThat(budget.peek("b").windowEnd()).isAfter(end);
  }

  @Test
  void largeAmountsAreCountedExactly() {
    budget.set("a", 1_000_000_000_000_000L, null);
    budget.take("a", 999_999_999_999_999L);
    assertThat(budget.peek("a").left()).isEqualTo(1);
  }
}
