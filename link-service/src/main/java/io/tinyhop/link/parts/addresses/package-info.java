/** Which domain a request means, and at which address a link is printed. */
@NullMarked
package io.tinyhop.link.parts.addresses;

import org.jspecify.annotations.NullMarked;
