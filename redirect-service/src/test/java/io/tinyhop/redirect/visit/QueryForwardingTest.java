package io.tinyhop.redirect.visit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLDecoder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryForwardingTest {
  @ParameterizedTest
  @CsvSource({
    "https://example.com/p, https://example.com/p?b=%2f",
    "https://example.com/p?, https://example.com/p?b=%2f",
    "https://example.com/?a=1&, https://example.com/?a=1&b=%2f",
    "https://example.com/?why?, https://example.com/?why?&b=%2f",
    "HTTP://example.com/#/route?x, HTTP://example.com/?b=%2f#/route?x",
    "mailto:a@example.com, mailto:a@example.com",
    "market://details?id=a, market://details?id=a"
  })
  void theQueryJoinsOnlyAWebAddressesOwn(String location, String expected) {
    assertThat(QueryForwarding.append(location, "b=%2f")).isEqualTo(expected);
  }

  @Property(seed = "1")
  void anyBytesArriveWholeBetweenTheOwnQueryAndTheFragment(
      @ForAll @CharRange(from = 0, to = 255) @StringLength(min = 1, max = 60) String bytes) {
    String query = bytes.replace("%", "%25");
    String start = "https://example.com/p?flag&a=%2f+&";
    String end = "#part?x";

    String location = QueryForwarding.append("https://example.com/p?flag&a=%2f+" + end, query);

    assertThat(location).startsWith(start).endsWith(end).containsOnlyOnce("#").matches("[!-~]+");
    String added = location.substring(start.length(), location.length() - end.length());
    assertThat(URLDecoder.decode(added.replace("+", "%2B"), ISO_8859_1)).isEqualTo(bytes);
  }

  @Test
  void theLimitIsOnTheEncodedLength() {
    assertThat(QueryForwarding.isTooLong("a".repeat(8000))).isFalse();
    assertThat(QueryForwarding.isTooLong("é".repeat(4097))).isTrue();
  }
}
