/** The click counters of links. */
@NullMarked
package io.tinyhop.counts;

import org.jspecify.annotations.NullMarked;
