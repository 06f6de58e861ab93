/**
 * Fetches links and visits from a running shortener, into a file that is then imported like any
 * other.
 */
@NullMarked
package io.tinyhop.link.adapters.imports.pull;

import org.jspecify.annotations.NullMarked;
