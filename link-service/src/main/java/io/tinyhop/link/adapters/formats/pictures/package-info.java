/** Reads, scales and writes images. */
@NullMarked
package io.tinyhop.link.adapters.formats.pictures;

import org.jspecify.annotations.NullMarked;
