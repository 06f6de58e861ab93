/** Removing what has expired, while traffic is low. */
@NullMarked
package io.tinyhop.expiry.purge;

import org.jspecify.annotations.NullMarked;
