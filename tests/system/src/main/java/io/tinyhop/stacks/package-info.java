/** What the tests and the benchmark both need to set their servers up. */
@NullMarked
package io.tinyhop.stacks;

import org.jspecify.annotations.NullMarked;
