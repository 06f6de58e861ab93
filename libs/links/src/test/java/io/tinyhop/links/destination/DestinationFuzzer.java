package io.tinyhop.links.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;

/** A destination is refused, or else fits a header and reads the same a second time. */
public final class DestinationFuzzer {
  private DestinationFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws InvalidDestinationException {
    Destination destination;
    try {
      destination = Destination.parse(new String(input, UTF_8), Set.of("mailto"));
    } catch (InvalidDestinationException refused) {
      return;
    }
    if (!destination.location().chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw new AssertionError("Not fit for a header: " + destination);
    }
    if (!Destination.parse(destination.url(), Set.of("mailto")).equals(destination)) {
      throw new AssertionError("An export would change it: " + destination);
    }
  }
}
