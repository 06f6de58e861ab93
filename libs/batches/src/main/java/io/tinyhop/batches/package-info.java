/** Clicks on their way from a redirect to the counters. */
@NullMarked
package io.tinyhop.batches;

import org.jspecify.annotations.NullMarked;
