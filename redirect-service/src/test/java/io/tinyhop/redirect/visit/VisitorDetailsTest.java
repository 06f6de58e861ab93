package io.tinyhop.redirect.visit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisitorDetailsTest {
  @ParameterizedTest
  @CsvSource({
    "203.0.113.9, 203.0.113.0",
    "::ffff:203.0.113.9, 203.0.113.0",
    "2001:db8:1:2:3:4:5:6, 2001:db8:1::",
    "::ffff:cb00:7109, 203.0.113.0",
    "::1, ::",
    "'', ''",
    "example.com, ''"
  })
  void anAddressIsCutToItsNetwork(String address, String network) {
    var visit = new VisitHeaders(null, "", "", "", address, "", false);
    assertThat(VisitorDetails.networkOf(visit.address())).isEqualTo(network);
  }
}
