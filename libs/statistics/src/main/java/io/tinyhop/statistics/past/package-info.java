/** Visits that an import brings from another shortener. */
@NullMarked
package io.tinyhop.statistics.past;

import org.jspecify.annotations.NullMarked;
