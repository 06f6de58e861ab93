/** Changing a link, and the record of its changes. */
@NullMarked
package io.tinyhop.link.edit;

import org.jspecify.annotations.NullMarked;
