/** What a request's headers say about who clicked. */
@NullMarked
package io.tinyhop.counter.visitors;

import org.jspecify.annotations.NullMarked;
