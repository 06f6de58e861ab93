package io.tinyhop.redirect.resolve;

import io.netty.util.AsciiString;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.links.cache.CachedLink;

/**
 * A link in memory.
 *
 * @param location its header, encoded once
 * @param checkedAt when a store last vouched for it, by {@link System#nanoTime}
 */
public record HeldLink(CachedLink link, String address, AsciiString location, long checkedAt) {

  static HeldLink of(String key, CachedLink link, long checkedAt) {
    return new HeldLink(
        link, LinkKeys.addressOf(key), new AsciiString(link.terms().location()), checkedAt);
  }
}
