package io.tinyhop.batches;

import org.bson.types.ObjectId;

/**
 * One redirect that was served. A text that the visitor did not send is empty.
 *
 * @param address the link's code, after its host and a slash unless it is on the default domain
 * @param country as a trusted proxy gave it
 * @param network the visitor's /24 or /48, never the whole address
 * @param prefetch whether a browser said that it was only fetching ahead. Of an untracked click:
 *     whether it was a bot
 */
public record Click(
    long timeMillis,
    ObjectId link,
    String address,
    ObjectId owner,
    String agent,
    String referrer,
    String network,
    String country,
    boolean prefetch,
    Extras extras) {

  /** Visitors choose these texts, so longer ones are cut. */
  public static final int LONGEST_TEXT = 512;

  /** In place of a network, which no visitor can choose. */
  private static final String UNTRACKED = "-";

  /** A click of which nothing else is to be known. */
  public static Click untracked(
      long timeMillis, ObjectId link, String address, ObjectId owner, boolean isBot) {
    return new Click(timeMillis, link, address, owner, "", "", UNTRACKED, "", isBot);
  }

  public boolean isUntracked() {
    return network.equals(UNTRACKED);
  }

  /**
   * What the second stream of a batch holds.
   *
   * @param destination where the visit went, if the link had a choice
   * @param visitor a hash that stands for one visitor for one day, or 0
   */
  public record Extras(
      String destination, long visitor, String source, String medium, String campaign) {
    public static final Extras NONE = new Extras("", 0, "", "", "");

    public Extras {
      destination = cut(destination);
      source = cut(source);
      medium = cut(medium);
      campaign = cut(campaign);
    }
  }

  public Click(
      long timeMillis,
      ObjectId link,
      String address,
      ObjectId owner,
      String agent,
      String referrer,
      String network,
      String country,
      boolean prefetch) {
    this(
        timeMillis, link, address, owner, agent, referrer, network, country, prefetch, Extras.NONE);
  }

  public Click {
    address = cut(address);
    country = cut(country);
    agent = cut(agent);
    referrer = cut(referrer);
    network = cut(network);
  }

  Click with(Extras more) {
    return new Click(
        timeMillis, link, address, owner, agent, referrer, network, country, prefetch, more);
  }

  private static String cut(String text) {
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT);
  }
}
