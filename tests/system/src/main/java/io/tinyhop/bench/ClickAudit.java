package io.tinyhop.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The clicks that the API reports for an account, against those that wrk saw served. */
record ClickAudit(long served, long counted, Duration topLinkAfter, Duration summedAfter) {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  /** Listing more would outlast the deadline, so the account's own total is read. */
  private static final int MOST_LINKS_SUMMED = 100_000;

  private static final Duration PAUSE = Duration.ofMillis(250);

  /**
   * Summing every link takes seconds and competes with the counting, so the sum waits until the
   * most popular link, which is in almost every batch, has all its clicks.
   */
  static ClickAudit await(
      Client owner, List<String> codes, long servedByTop, long served, Instant loadEnded)
      throws InterruptedException {
    while (owner.link(codes.getFirst()).allClicks() < servedByTop && isPatient(loadEnded)) {
      Thread.sleep(PAUSE);
    }
    Duration topLinkAfter = since(loadEnded);
    while (true) {
      long counted = totalOf(owner, codes.size());
      if (counted >= served || !isPatient(loadEnded)) {
        return new ClickAudit(served, counted, topLinkAfter, since(loadEnded));
      }
      Thread.sleep(PAUSE);
    }
  }

  void reportTo(Report report) {
    report.section("Clicks so far, with the warm-up's");
    report.figure("served", "%,d", served);
    report.figure("counted", "%,d", counted);
    report.figure(
        "after the end",
        "top link at %.1f s, all links summed at %.1f s",
        topLinkAfter.toMillis() / 1e3,
        summedAfter.toMillis() / 1e3);
    report.require("every click counted once", counted == served);
    report.target(
        "counted within " + DEADLINE.toSeconds() + " s", summedAfter.compareTo(DEADLINE) <= 0);
  }

  private static long totalOf(Client owner, int links) {
    if (links <= MOST_LINKS_SUMMED) {
      return owner.links().stream().mapToLong(Link::allClicks).sum();
    }
    return accountTotal(owner);
  }

  static long accountTotal(Client owner) {
    JsonNode account = owner.get("/api/stats").expect(200).json();
    return account.required("clicks").asLong() + account.required("botClicks").asLong();
  }

  private static boolean isPatient(Instant loadEnded) {
    return since(loadEnded).compareTo(PATIENCE) < 0;
  }

  private static Duration since(Instant moment) {
    return Duration.between(moment, Instant.now());
  }
}
