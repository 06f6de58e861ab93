/** Disk space for work that is too large for memory. */
@NullMarked
package io.tinyhop.link.parts.scratch;

import org.jspecify.annotations.NullMarked;
