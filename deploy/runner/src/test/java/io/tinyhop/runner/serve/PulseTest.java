package io.tinyhop.runner.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PulseTest {
  private boolean answers;
  private Instant now = Instant.EPOCH;
  private final Pulse pulse = new Pulse(() -> answers);

  private boolean stopsWithin(int seconds) {
    return IntStream.range(0, seconds)
        .anyMatch(
            _ -> {
              now = now.plusSeconds(1);
              return pulse.hasStopped(now);
            });
  }

  @Test
  void aProcessThatHasNeverAnsweredIsLeftToRecover() {
    assertThat(stopsWithin(3600)).isFalse();
  }

  @Test
  void onlyAWholeMinuteOfSilenceCounts() {
    for (int round = 0; round < 3; round++) {
      answers = true;
      assertThat(stopsWithin(5)).isFalse();
      answers = false;
      assertThat(stopsWithin(50)).isFalse();
    }
    assertThat(stopsWithin(10)).isTrue();
  }

  @Test
  void aMachineThatSleptHasNotHung() {
    answers = true;
    assertThat(stopsWithin(5)).isFalse();
    answers = false;
    assertThat(pulse.hasStopped(now.plusSeconds(3600))).isFalse();
  }
}
