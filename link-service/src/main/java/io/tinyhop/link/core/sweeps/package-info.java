/** Repeated work that finishes what a request began: handovers, and the erasure of owners. */
@NullMarked
package io.tinyhop.link.core.sweeps;

import org.jspecify.annotations.NullMarked;
