/** Turns a file of any known kind into rows of named cells. */
@NullMarked
package io.tinyhop.link.adapters.imports.read;

import org.jspecify.annotations.NullMarked;
