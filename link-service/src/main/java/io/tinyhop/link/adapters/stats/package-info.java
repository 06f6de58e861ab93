/** Statistics for a link and for an account. */
@NullMarked
package io.tinyhop.link.adapters.stats;

import org.jspecify.annotations.NullMarked;
