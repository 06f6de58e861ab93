/** Answering someone who follows a short link. */
@NullMarked
package io.tinyhop.redirect.visit;

import org.jspecify.annotations.NullMarked;
