/** A link's fields, each declared once, and the values that they may have. */
@NullMarked
package io.tinyhop.link.parts.fields;

import org.jspecify.annotations.NullMarked;
