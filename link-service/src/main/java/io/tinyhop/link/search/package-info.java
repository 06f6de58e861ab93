/** Lists and searches links. */
@NullMarked
package io.tinyhop.link.search;

import org.jspecify.annotations.NullMarked;
