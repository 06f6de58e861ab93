package io.tinyhop.links.destination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLDecoder;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.statistics.Statistics;

class DestinationPropertiesTest {
  @Property(seed = "1", tries = 5_000)
  void anyTextIsRefusedWithAReasonOrGivesAStableAbsoluteLocation(@ForAll("urlLike") String typed) {
    Statistics.coverage(outcomes -> outcomes.check("accepted").count(count -> count > 500));
    Destination destination;
    try {
      destination = Destination.parse(typed, Set.of());
    } catch (InvalidDestinationException refusal) {
      Statistics.collect("refused");
      assertThat(refusal.getMessage()).endsWith(".");
      return;
    }
    Statistics.collect("accepted");
    String location = destination.location();
    assertThat(location).matches("(?i)https?://(?![/\\\\])[!-~]+");
    assertThat(Destination.parse(destination.url(), Set.of())).isEqualTo(destination);
    assertThat(Destination.parse(location, Set.of()))
        .isEqualTo(
            new Destination(
                location, location, destination.scheme(), destination.host(), destination.port()));
  }

  @Property(seed = "2")
  void encodingLosesNoCharacter(@ForAll("unescapedText") String query) {
    String url = "https://example.com/?" + query + "&end";
    assertThat(URLDecoder.decode(Destination.parse(url, Set.of()).location(), UTF_8))
        .isEqualTo(url);
  }

  @Property(seed = "3")
  void everyNotationOfAnIpv4AddressIsTheSameHost(
      @ForAll @LongRange(max = 0xffff_ffffL) long address) {
    String dotted =
        "%d.%d.%d.%d"
            .formatted(address >>> 24, address / 65_536 % 256, address / 256 % 256, address % 256);
    assertThat(
            new String[] {
              dotted,
              Long.toString(address),
              "0X%x".formatted(address),
              "0%o.0x%x.".formatted(address >>> 24, address % (1 << 24))
            })
        .extracting(Destination::canonicalHost)
        .containsOnly(dotted);
  }

  @Provide
  Arbitrary<String> urlLike() {
    Arbitrary<String> start =
        Arbitraries.of("", "//", "http:", "https:/", "HTTP://", "https://a.b", "http:\\\\");
    Arbitrary<String> piece =
        Arbitraries.oneOf(
            Arbitraries.of(
                "/", "\\", "@", ":", ".", "?", "#", "[", "]", "[::1]", "%", "%2e", " ", "\n"),
            Arbitraries.of("example", ".com", "B", "0", "0x", "80", "é", "ß", "。", "😀", "xn--"),
            Arbitraries.strings().ofMaxLength(2));
    return Combinators.combine(start, piece.list().ofMaxSize(8))
        .as((first, rest) -> first + String.join("", rest));
  }

  @Provide
  Arbitrary<String> unescapedText() {
    return Arbitraries.strings()
        .withCharRange(' ', '~')
        .withCharRange('\u00a0', '\ud7ff')
        .excludeChars('%', '+')
        .ofMaxLength(50);
  }
}
