/** The benchmark behind {@code ./tinyhop bench}. */
@NullMarked
package io.tinyhop.bench;

import org.jspecify.annotations.NullMarked;
