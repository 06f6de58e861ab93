/** The Redis cache of links, and the channel on which changes are announced. */
@NullMarked
package io.tinyhop.links.cache;

import org.jspecify.annotations.NullMarked;
