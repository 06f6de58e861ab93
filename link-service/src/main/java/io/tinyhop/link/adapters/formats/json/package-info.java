/** A link's request as JSON, which several APIs share. */
@NullMarked
package io.tinyhop.link.adapters.formats.json;

import org.jspecify.annotations.NullMarked;
