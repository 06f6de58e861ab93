package io.tinyhop.expiry.destinations;

import io.tinyhop.events.Breakages;
import io.tinyhop.links.Check;
import io.tinyhop.links.Link;
import io.tinyhop.links.Links;
import io.tinyhop.outbound.Outbound;
import io.tinyhop.outbound.WebAddresses;
import io.tinyhop.stores.Transactions;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Asks one link's destination, and notes what it said. */
@Singleton
class Checker {

  private static final int MOST_BYTES = 1 << 20;
  private final Outbound outbound;
  private final Links links;
  private final Breakages breakages;
  private final Transactions transactions;

  Checker(Outbound outbound, Links links, Breakages breakages, Transactions transactions) {
    this.outbound = outbound;
    this.links = links;
    this.breakages = breakages;
    this.transactions = transactions;
  }

  void check(Link link) {
    Check earlier = link.check();
    Optional<String> title = Optional.empty();
    Check check;
    try {
      // Only the first time, so that a title which its owner removes stays away.
      boolean wantsTitle = earlier == null && link.labels().title() == null;
      Outbound.Reply reply = outbound.get(addressOf(link), wantsTitle ? MOST_BYTES : 1);
      check = Check.answered(earlier, reply.status(), Instant.now());
      if (wantsTitle) {
        title = Titles.of(reply);
      }
    } catch (Outbound.NotAllowedException | URISyntaxException _) {
      check = Check.skipped(Instant.now());
    } catch (IOException _) {
      check = Check.failed(earlier, null, Instant.now());
    }
    note(link, check, title);
  }

  /** A link that was edited meanwhile is left as it is, and comes round again. */
  private void note(Link link, Check check, Optional<String> title) {
    boolean wasOk = link.check() == null || link.check().ok();
    transactions.run(
        Duration.ofSeconds(5),
        transaction -> {
          boolean noted = links.checks().note(transaction, link, check);
          if (noted && wasOk && !check.ok()) {
            breakages.add(transaction, new Breakages.Breakage(link.id(), link.key()));
          }
          title.ifPresent(
              text ->
                  links.change(
                      transaction,
                      link,
                      link.withCheck(check).relabelled(link.labels().withTitle(text), check.at())));
          return noted;
        });
  }

  private static URI addressOf(Link link) throws URISyntaxException {
    if (link.terms().forwardsPath()) {
      throw new URISyntaxException(link.terms().location(), "It is only the start of an address");
    }
    return WebAddresses.of(link.terms().location());
  }
}
