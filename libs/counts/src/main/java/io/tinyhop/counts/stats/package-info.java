/** Clicks by time and by where they came from, as counters. */
@NullMarked
package io.tinyhop.counts.stats;

import org.jspecify.annotations.NullMarked;
