/** The public health route. */
@NullMarked
package io.tinyhop.link.health;

import org.jspecify.annotations.NullMarked;
