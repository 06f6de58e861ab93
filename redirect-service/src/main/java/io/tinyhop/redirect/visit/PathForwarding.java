package io.tinyhop.redirect.visit;

import io.tinyhop.links.destination.PathPlace;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the rest of a visit's path into a destination, and always after its host and port. */
final class PathForwarding {

  private static final Pattern END_OF_PATH = Pattern.compile("[?#]|\\z");

  private PathForwarding() {}

  /**
   * Only the first {@code {path}} is filled, so the reply grows by no more than the request's
   * length.
   */
  static String into(String location, String rest) {
    if (!PathPlace.isWeb(location)) {
      return location;
    }
    int originEnd = PathPlace.fixedLength(location);
    Matcher end = END_OF_PATH.matcher(location);
    int pathEnd = end.find(originEnd) ? end.start() : location.length();
    Matcher place = PathPlace.MARK.matcher(location);
    if (place.find(originEnd)) {
      return location.substring(0, place.start())
          + QueryForwarding.encoded(rest, place.start() > pathEnd ? "#\\&=+;" : "#\\")
          + location.substring(place.end());
    } else if (rest.isEmpty()) {
      return location;
    }
    String start = location.substring(0, pathEnd);
    return start
        + (start.endsWith("/") ? "" : "/")
        + QueryForwarding.encoded(rest, "#\\")
        + location.substring(pathEnd);
  }
}
