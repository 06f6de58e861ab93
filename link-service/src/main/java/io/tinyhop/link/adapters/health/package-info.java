/** The public health route. */
@NullMarked
package io.tinyhop.link.adapters.health;

import org.jspecify.annotations.NullMarked;
