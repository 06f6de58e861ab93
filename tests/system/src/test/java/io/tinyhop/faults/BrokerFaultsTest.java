package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.Commands;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerFaultsTest extends Drill {
  @ParameterizedTest
  @ValueSource(strings = {"killed", "frozen", "blocked"})
  void clicksWaitInTheSpoolAndSurviveARestartWhileRabbitMqIs(String fault) {
    Traffic traffic = startTraffic();
    long untouched = stack.process("redirect-service").orElseThrow().pid();
    switch (fault) {
      case "killed" -> kill("rabbitmq");
      case "frozen" -> freeze("rabbitmq");
      default -> setMemoryWatermark("0");
    }
    try {
      traffic.goOn(Duration.ofSeconds(1));
      // This replica also starts with no broker to talk to.
      stack.stop("redirect-service-2");
      stack.start("redirect-service-2");
      traffic.goOn(Duration.ofSeconds(3));
      REDIRECTORS.forEach(
          name -> assertThat(metric(name, "tinyhop_spool_bytes")).isGreaterThan(1000));
    } finally {
      if (fault.equals("blocked")) {
        setMemoryWatermark("0.6");
      }
    }
    mend();

    traffic.assertAllServedAndCountedOnce();
    assertThat(stack.process("redirect-service").orElseThrow().pid()).isEqualTo(untouched);
  }

  @Test
  void theSpoolOfAReplicaThatNeverReturnsIsShippedByAnother() {
    Traffic traffic = startTraffic();
    kill("rabbitmq");
    traffic.goOn(Duration.ofSeconds(1));
    stack.stop("redirect-service-2");
    stack.start("rabbitmq");

    traffic.assertAllServedAndCountedOnce();
  }

  private void setMemoryWatermark(String fraction) {
    Commands.run(
        stack.environment("rabbitmq"),
        Toolchain.program("rabbitmqctl").toString(),
        "set_vm_memory_high_watermark",
        fraction);
  }
}
