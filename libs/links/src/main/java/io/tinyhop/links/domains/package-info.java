/** The host names under which links live. */
@NullMarked
package io.tinyhop.links.domains;

import org.jspecify.annotations.NullMarked;
