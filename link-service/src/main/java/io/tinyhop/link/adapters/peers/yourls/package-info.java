/** YOURLS's API, as an adapter of the core. */
@NullMarked
package io.tinyhop.link.adapters.peers.yourls;

import org.jspecify.annotations.NullMarked;
