/** Summing batches and committing each exactly once. */
@NullMarked
package io.tinyhop.counter.counting;

import org.jspecify.annotations.NullMarked;
