/** Finding a link: in memory, then in Redis, then in MongoDB. */
@NullMarked
package io.tinyhop.redirect.resolve;

import org.jspecify.annotations.NullMarked;
