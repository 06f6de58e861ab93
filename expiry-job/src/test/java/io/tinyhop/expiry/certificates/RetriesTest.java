package io.tinyhop.expiry.certificates;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.domains.certificates.Certificates;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetriesTest {

  @Test
  void aNameThatNeverWorksIsTriedFourTimesInAnHourAtMostAndStillEveryDay() {
    var tries = new ArrayList<>(List.of(Duration.ZERO));
    for (int failures = 0; failures < 100; failures++) {
      tries.add(
          tries.getLast().plus(CertificateKeeper.pauseAfter(Duration.ofMinutes(5), failures)));
    }
    for (int i = 4; i < tries.size(); i++) {
      assertThat(tries.get(i).minus(tries.get(i - 4)))
          .isBetween(Duration.ofMinutes(61), Duration.ofDays(1));
    }
  }

  @Test
  void aCertificateIsDueWithAThirdOfItsLifeLeftOrWhenItIsUnwanted() {
    Instant start = Instant.EPOCH;
    Instant end = start.plus(Duration.ofDays(90));
    var issued = new Certificates.Issued("", "", start, end, "", null);

    assertThat(issued.isDueAt(start.plus(Duration.ofDays(59)))).isFalse();
    assertThat(issued.isDueAt(start.plus(Duration.ofDays(61)))).isTrue();
    assertThat(new Certificates.Issued("", "", start, end, "", true).isDueAt(start)).isTrue();
  }
}
