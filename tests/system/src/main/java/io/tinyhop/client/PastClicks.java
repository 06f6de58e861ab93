package io.tinyhop.client;

import io.tinyhop.batches.Click;
import java.time.Instant;
import org.bson.types.ObjectId;

/** Clicks with times and visitors of the caller's choosing. */
public final class PastClicks {
  private PastClicks() {}

  public static Click on(
      Link link, Account owner, Instant time, String agent, String referrer, String network) {
    return new Click(
        time.toEpochMilli(),
        new ObjectId(link.id()),
        link.code(),
        new ObjectId(owner.id()),
        agent,
        referrer,
        network,
        "",
        false);
  }

  public static Click by(long visitor, Link link, Account owner, Instant time, String agent) {
    return new Click(
        time.toEpochMilli(),
        new ObjectId(link.id()),
        link.code(),
        new ObjectId(owner.id()),
        agent,
        "",
        "",
        "",
        false,
        new Click.Extras("", visitor, "", "", ""));
  }
}
