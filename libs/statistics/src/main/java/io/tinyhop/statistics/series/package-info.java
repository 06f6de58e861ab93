/** Clicks by time and by where they came from, as counters. */
@NullMarked
package io.tinyhop.statistics.series;

import org.jspecify.annotations.NullMarked;
