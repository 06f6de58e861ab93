/** How much memory this service's requests reserve. */
@NullMarked
package io.tinyhop.link.adapters.memory;

import org.jspecify.annotations.NullMarked;
