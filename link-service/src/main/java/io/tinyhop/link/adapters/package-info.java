/** The ways in. Each parses a request, calls the core or a library, and renders the reply. */
@NullMarked
package io.tinyhop.link.adapters;

import org.jspecify.annotations.NullMarked;
