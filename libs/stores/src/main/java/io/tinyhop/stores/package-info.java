/** Connections to MongoDB and Redis that fail fast and recover. */
@NullMarked
package io.tinyhop.stores;

import org.jspecify.annotations.NullMarked;
