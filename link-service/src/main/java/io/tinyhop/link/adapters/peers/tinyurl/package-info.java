/** The routes kept for clients of a TinyURL server. */
@NullMarked
package io.tinyhop.link.adapters.peers.tinyurl;

import org.jspecify.annotations.NullMarked;
