/** Lists and searches links. */
@NullMarked
package io.tinyhop.link.parts.search;

import org.jspecify.annotations.NullMarked;
