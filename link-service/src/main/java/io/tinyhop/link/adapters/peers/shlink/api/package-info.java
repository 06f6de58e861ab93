/** Shlink's REST API, as an adapter of the core. */
@NullMarked
package io.tinyhop.link.adapters.peers.shlink.api;

import org.jspecify.annotations.NullMarked;
