/** What the core calls. Nothing here knows of the core, or of HTTP. */
@NullMarked
package io.tinyhop.link.parts;

import org.jspecify.annotations.NullMarked;
