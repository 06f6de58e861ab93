package io.tinyhop.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final Report report = new Report(new PrintStream(printed, true, UTF_8));

  @Test
  void aMissedTargetIsShownAndDoesNotFailTheRun() {
    report.target("quick", false);

    assertThat(report.conclude()).isTrue();
    assertThat(printed.toString(UTF_8)).contains("MISSED  quick");
  }

  @Test
  void aWrongResultFailsTheRun() {
    report.require("right", false);

    assertThat(report.conclude()).isFalse();
    assertThat(printed.toString(UTF_8)).contains("FAILED  right");
  }

  @ParameterizedTest
  @CsvSource({
    "1.0, 1.1, 1.2, true",
    "0.8, 0.9, 1.1, true",
    "0.96, 0.97, 0.99, true",
    "0.8, 0.9, 0.99, false"
  })
  void onlyALossOutsideTheNoiseFailsAComparison(
      double worst, double median, double best, boolean passes) {
    report.compare("another", new Ratios(List.of(worst, median, best)), 1.3);

    assertThat(report.conclude()).isEqualTo(passes);
  }
}
