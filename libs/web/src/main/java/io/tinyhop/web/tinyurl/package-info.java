/** What the routes for TinyURL clients do differently. */
@NullMarked
package io.tinyhop.web.tinyurl;

import org.jspecify.annotations.NullMarked;
