/** Real servers and public data for tests. */
@NullMarked
package io.tinyhop.testing;

import org.jspecify.annotations.NullMarked;
