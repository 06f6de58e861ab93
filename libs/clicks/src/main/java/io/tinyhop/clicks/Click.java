package io.tinyhop.clicks;

import org.bson.types.ObjectId;

/**
 * One redirect that was served. A text that the visitor did not send is empty.
 *
 * @param network the visitor's /24 or /48, never the whole address
 * @param prefetch whether a browser said that it was only fetching ahead
 */
public record Click(
    long timeMillis,
    ObjectId link,
    ObjectId owner,
    String agent,
    String referrer,
    String network,
    boolean prefetch) {

  /** Visitors choose these texts, so longer ones are cut. */
  public static final int LONGEST_TEXT = 512;

  public Click {
    agent = cut(agent);
    referrer = cut(referrer);
    network = cut(network);
  }

  private static String cut(String text) {
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT);
  }
}
