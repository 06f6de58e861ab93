/** The routes kept for clients of a TinyURL server. */
@NullMarked
package io.tinyhop.link.tinyurl;

import org.jspecify.annotations.NullMarked;
