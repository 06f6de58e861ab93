/** Shlink's redirect rules, as its API and its exports write them. */
@NullMarked
package io.tinyhop.link.adapters.peers.shlink.rules;

import org.jspecify.annotations.NullMarked;
