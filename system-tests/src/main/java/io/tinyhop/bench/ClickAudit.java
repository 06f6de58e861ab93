package io.tinyhop.bench;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import java.time.Duration;
import java.time.Instant;

/** The clicks that the API reports for an account, against those that wrk saw served. */
record ClickAudit(long served, long counted, Duration topLinkAfter, Duration summedAfter) {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Duration PAUSE = Duration.ofMillis(250);

  /**
   * Summing every link takes seconds and competes with the counting, so the sum waits until the
   * most popular link, which is in almost every batch, has all its clicks.
   */
  static ClickAudit await(
      Client owner, String topCode, long servedByTop, long served, Instant loadEnded)
      throws InterruptedException {
    while (owner.link(topCode).allClicks() < servedByTop && isPatient(loadEnded)) {
      Thread.sleep(PAUSE);
    }
    Duration topLinkAfter = since(loadEnded);
    while (true) {
      long counted = owner.links().stream().mapToLong(Link::allClicks).sum();
      if (counted >= served || !isPatient(loadEnded)) {
        return new ClickAudit(served, counted, topLinkAfter, since(loadEnded));
      }
      Thread.sleep(PAUSE);
    }
  }

  boolean matchedWithin(Duration deadline) {
    return counted == served && summedAfter.compareTo(deadline) <= 0;
  }

  private static boolean isPatient(Instant loadEnded) {
    return since(loadEnded).compareTo(PATIENCE) < 0;
  }

  private static Duration since(Instant moment) {
    return Duration.between(moment, Instant.now());
  }
}
