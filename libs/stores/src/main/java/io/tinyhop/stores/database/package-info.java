/** Copies of the whole database. */
@NullMarked
package io.tinyhop.stores.database;

import org.jspecify.annotations.NullMarked;
