package io.tinyhop.redirect.visit;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Spellings;
import io.tinyhop.links.destination.Destination;
import io.tinyhop.links.destination.InvalidDestinationException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PathForwardingTest {
  private static final List<String> PIECES =
      List.of(
          "/",
          "//",
          "\\",
          "@",
          ":",
          ".",
          "..",
          "%2e",
          "%2F",
          "%5c",
          "#",
          "%23",
          ";",
          "&",
          "=",
          "evil.example",
          ":8080",
          "{path}",
          "é",
          "%0d%0a",
          "a");
  private static final List<String> ENDINGS =
      List.of(
          "",
          "/",
          "/a",
          "/{path}",
          "{path}",
          "/a/{path}/b",
          "?q={path}",
          "#{path}",
          "/a?b=c#d",
          "/%7Bpath%7D");

  @Property(seed = "15", tries = 3000)
  void aForwardedPathNeverLeavesItsHost(@ForAll Random random) {
    String origin =
        List.of(
                "https://example.com",
                "http://example.com:8080",
                "https://user@example.com",
                "https://[2001:db8::1]")
            .get(random.nextInt(4));
    String path =
        "go/"
            + random
                .ints(random.nextInt(8), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    Destination destination;
    try {
      destination =
          Destination.parse(origin + ENDINGS.get(random.nextInt(ENDINGS.size())), Set.of());
    } catch (InvalidDestinationException refusedAtCreation) {
      return;
    }
    for (Spellings.Reading prefix : prefixesOf(path)) {
      String location = PathForwarding.into(destination.location(), prefix.rest());
      Destination reached = Destination.parse(location, Set.of());
      assertThat(List.of(reached.scheme(), reached.host(), reached.port()))
          .as(location)
          .isEqualTo(List.of(destination.scheme(), destination.host(), destination.port()));
      assertThat(location).matches("[!-~]+");
    }
  }

  @Example
  void aPathOfAnyLengthHasFewReadings() {
    assertThat(prefixesOf("a/".repeat(4000))).hasSize(LinkKeys.MOST_SEGMENTS);
    assertThat(prefixesOf("go/a/../b")).isEmpty();
  }

  private static List<Spellings.Reading> prefixesOf(String path) {
    return Spellings.of(path).stream().filter(reading -> reading.rest() != null).toList();
  }
}
