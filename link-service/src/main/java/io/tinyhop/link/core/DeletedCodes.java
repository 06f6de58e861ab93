package io.tinyhop.link.core;

import com.mongodb.client.ClientSession;
import io.tinyhop.domains.Domains;
import io.tinyhop.events.SharedPages;
import io.tinyhop.link.parts.addresses.Codes;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.Links;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lets a deleted link's code be used again. The deleted link steps aside, to a generated code if it
 * loses its current one, and stays restorable.
 */
@Singleton
public class DeletedCodes {
  private final Links links;
  private final LinkAddresses addresses;
  private final SharedPages pages;
  private final LinkWriter writer;
  private final Clock clock;

  DeletedCodes(
      Links links, LinkAddresses addresses, SharedPages pages, LinkWriter writer, Clock clock) {
    this.links = links;
    this.addresses = addresses;
    this.pages = pages;
    this.writer = writer;
    this.clock = clock;
  }

  /**
   * Puts a new link or claim in the place of a document, which is a deleted link or one of its
   * claims. Returns false when either is no longer as it was read.
   */
  public boolean tryToTake(Link document, Link holder, Link successor) {
    return succeeds(transaction -> take(transaction, document, holder, successor));
  }

  /** For a deleted link of which some codes have come to mean other links. */
  boolean tryToKeepOnly(Link holder, List<String> codesLeft) {
    return succeeds(transaction -> rename(transaction, holder, codesLeft));
  }

  /** As {@link #tryToTake}, but it throws. Returns the documents that it wrote. */
  List<Link> take(ClientSession transaction, Link document, Link holder, Link successor) {
    Overtaken.unless(links.change(transaction, document, successor));
    List<Link> written = new ArrayList<>(List.of(successor));
    Domains.Domain domain = addresses.settingsOf(document.domain());
    List<String> codesLeft =
        holder.codes().stream()
            .filter(
                code ->
                    !document.key().equals(LinkKeys.of(domain, code))
                        && !document.key().equals(LinkKeys.of(domain.name(), code)))
            .toList();
    if (document.claim() == null) {
      written.addAll(move(transaction, holder, codesLeft));
    } else if (holder.isRestorable()) {
      written.addAll(rename(transaction, holder, codesLeft));
    }
    return written;
  }

  /** Its own key has been taken, so it is stored anew, and all that named that key follows. */
  private List<Link> move(ClientSession transaction, Link holder, List<String> codesLeft) {
    Instant now = clock.instant();
    String key = generatedKeyFor(holder);
    Link moved = holder.steppedAside(key, codesOf(holder, codesLeft, key), now);
    add(transaction, moved);
    pages.followLink(transaction, moved.id(), key);
    List<Link> written = new ArrayList<>(List.of(moved));
    for (Link claim : links.ending().claimsFor(List.of(holder.id()))) {
      written.add(claim.following(moved, now));
      Overtaken.unless(links.change(transaction, claim, written.getLast()));
    }
    return written;
  }

  private List<Link> rename(ClientSession transaction, Link holder, List<String> codesLeft) {
    Instant now = clock.instant();
    String key = generatedKeyFor(holder);
    Link renamed = holder.steppedAside(holder.key(), codesOf(holder, codesLeft, key), now);
    Overtaken.unless(links.change(transaction, holder, renamed));
    if (codesLeft.contains(holder.code())) {
      return List.of(renamed);
    }
    Link claim = renamed.claimOn(key, now);
    add(transaction, claim);
    return List.of(renamed, claim);
  }

  private static List<String> codesOf(Link holder, List<String> codesLeft, String generatedKey) {
    return codesLeft.contains(holder.code())
        ? codesLeft
        : Stream.concat(Stream.of(LinkKeys.codeOf(generatedKey)), codesLeft.stream()).toList();
  }

  /** In lower case, so that it holds while its domain begins or ceases to ignore case. */
  private static String generatedKeyFor(Link holder) {
    return LinkKeys.of(holder.domain(), Codes.ASIDE.random(0).toLowerCase(Locale.ROOT));
  }

  private void add(ClientSession transaction, Link document) {
    Overtaken.unless(links.addAll(transaction, List.of(document)).getFirst());
  }

  private boolean succeeds(Function<ClientSession, List<Link>> work) {
    try {
      writer.commit(List.of(), work);
      return true;
    } catch (Overtaken _) {
      return false;
    }
  }
}
