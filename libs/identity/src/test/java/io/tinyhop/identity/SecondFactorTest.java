package io.tinyhop.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecondFactorTest {
  /** The ASCII digits 1 to 0, twice. */
  private final SecondFactor factor =
      new SecondFactor("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", true, 0, List.of());

  /** RFC 6238's vectors for SHA-1, of which six digits are the last six. */
  @ParameterizedTest
  @CsvSource({
    "59,287082",
    "1111111109,081804",
    "1111111111,050471",
    "1234567890,005924",
    "2000000000,279037",
    "20000000000,353130"
  })
  void aCodeHoldsForOneStepToEitherSide(long time, String code) {
    for (long late : List.of(-30L, 0L, 30L)) {
      assertThat(
              factor.stepOf(
                  code.substring(0, 3) + " " + code.substring(3),
                  Instant.ofEpochSecond(time + late)))
          .hasValue(time / 30);
    }
    assertThat(factor.stepOf(code, Instant.ofEpochSecond(time + 60))).isEmpty();
    assertThat(factor.stepOf(code.substring(1), Instant.ofEpochSecond(time))).isEmpty();
  }
}
