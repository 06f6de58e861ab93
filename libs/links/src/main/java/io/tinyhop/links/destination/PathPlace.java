package io.tinyhop.links.destination;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code {path}} in a go-link's destination, which a visit's path fills. */
public final class PathPlace {
  public static final Pattern MARK = Pattern.compile("\\{path}|%7[Bb]path%7[Dd]");

  private static final Pattern ORIGIN = Pattern.compile("(?i)https?:[/\\\\]*+[^/\\\\?#]*+");

  private PathPlace() {}

  /**
   * How much of a location no visitor may change: up to the end of its port, or all of any but a
   * web address.
   */
  public static int fixedLength(String location) {
    Matcher origin = ORIGIN.matcher(location);
    return origin.lookingAt() ? origin.end() : location.length();
  }

  public static boolean isWeb(String location) {
    return ORIGIN.matcher(location).lookingAt();
  }

  public static boolean isOutOfReach(String location) {
    return MARK.matcher(location).region(0, fixedLength(location)).find();
  }
}
