/** Getting each change of a link to the caches. */
@NullMarked
package io.tinyhop.link.parts.changes;

import org.jspecify.annotations.NullMarked;
