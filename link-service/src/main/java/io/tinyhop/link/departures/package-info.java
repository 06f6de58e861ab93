/** Removing what a deleted account leaves behind. */
@NullMarked
package io.tinyhop.link.departures;

import org.jspecify.annotations.NullMarked;
