/** The click counters of links. */
@NullMarked
package io.tinyhop.statistics;

import org.jspecify.annotations.NullMarked;
