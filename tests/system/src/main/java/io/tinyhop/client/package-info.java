/** A client of Tinyhop's API, for the benchmark and the black-box tests. */
@NullMarked
package io.tinyhop.client;

import org.jspecify.annotations.NullMarked;
