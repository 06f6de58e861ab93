package io.tinyhop.link.adapters.imports.cells;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import net.jqwik.api.*;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2026-03-01T10:15:00+01:00       | 2026-03-01T09:15:00Z
      2026-03-01T09:15:00.250Z        | 2026-03-01T09:15:00.250Z
      2026-03-01T09:15:00+0000        | 2026-03-01T09:15:00Z
      2026-03-01 10:15:00             | 2026-03-01T09:15:00Z
      2026-03-01 09:15:00 +0000 UTC   | 2026-03-01T09:15:00Z
      2026/3/1                        | 2026-02-28T23:00:00Z
      20260301                        | 2026-02-28T23:00:00Z
      01.03.2026 10:15                | 2026-03-01T09:15:00Z
      1/3/26 12:15 AM                 | 2026-02-28T23:15:00Z
      1-Mar-26                        | 2026-02-28T23:00:00Z
      March 1st, 2026 at 1:00 pm      | 2026-03-01T12:00:00Z
      Sun, 01 Mar 2026 09:15:00 GMT   | 2026-03-01T09:15:00Z
      1772356500                      | 2026-03-01T09:15:00Z
      46082.5                         | 2026-03-01T11:00:00Z
      """)
  void readsTheUsualSpellings(String text, Instant expected) {
    assertThat(Dates.parse(text, DateOrder.DMY, PARIS)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"soon", "2026-02-30", "2026", "1/3", "2026-03-01 10:15 EST", "2026-03-01 25:00"})
  void guessesAtNothing(String text) {
    assertThatThrownBy(() -> Dates.parse(text, DateOrder.DMY, PARIS))
        .isInstanceOf(DateTimeException.class);
  }

  @Property(tries = 300, seed = "6")
  void aTimeComesBackInEitherOrder(
      @ForAll @LongRange(min = 700_000_000, max = 3_000_000_000L) long seconds,
      @ForAll DateOrder order) {
    Instant time = Instant.ofEpochSecond(seconds);
    String text =
        DateTimeFormatter.ofPattern(
                (order == DateOrder.DMY ? "d/M" : "M/d") + "/yy h:mm:ss a", Locale.US)
            .format(time.atZone(ZoneOffset.UTC));
    assertThat(Dates.parse(text, order, ZoneOffset.UTC)).isEqualTo(time);
    assertThat(Dates.ordersOf(text))
        .satisfiesAnyOf(
            orders -> assertThat(orders).isEmpty(),
            orders -> assertThat(orders.contains(order)).isTrue());
  }
}
