/** Clicks on their way from a redirect to the counters. */
@NullMarked
package io.tinyhop.clicks;

import org.jspecify.annotations.NullMarked;
