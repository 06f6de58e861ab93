/** Bounds the memory that requests hold: each reserves its worst case first, or gets 503. */
@NullMarked
package io.tinyhop.api.memory;

import org.jspecify.annotations.NullMarked;
