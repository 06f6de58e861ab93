/** Links: their documents, their cached form and how changes to them travel. */
@NullMarked
package io.tinyhop.links;

import org.jspecify.annotations.NullMarked;
