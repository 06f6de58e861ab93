/** Tinyhop's own routes for links: each parses, calls the core, and renders. */
@NullMarked
package io.tinyhop.link.adapters.links;

import org.jspecify.annotations.NullMarked;
