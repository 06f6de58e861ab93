/** Throttles and byte budgets, shared by all instances through Redis. */
@NullMarked
package io.tinyhop.limits;

import org.jspecify.annotations.NullMarked;
