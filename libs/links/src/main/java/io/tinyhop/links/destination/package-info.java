/** What a link may point to, read as a browser reads it. */
@NullMarked
package io.tinyhop.links.destination;

import org.jspecify.annotations.NullMarked;
