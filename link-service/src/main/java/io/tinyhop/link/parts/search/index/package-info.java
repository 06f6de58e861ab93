/**
 * An inverted index of each large account's links, written in bulk so that a create pays nothing
 * for it.
 */
@NullMarked
package io.tinyhop.link.parts.search.index;

import org.jspecify.annotations.NullMarked;
