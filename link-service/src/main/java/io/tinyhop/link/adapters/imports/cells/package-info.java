/** Reads the values in a row's cells, however people and programs spell them. */
@NullMarked
package io.tinyhop.link.adapters.imports.cells;

import org.jspecify.annotations.NullMarked;
