/** Lets operators find and block links and destination hosts. */
@NullMarked
package io.tinyhop.link.parts.moderation;

import org.jspecify.annotations.NullMarked;
