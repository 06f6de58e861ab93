/** The pages that a browser gets in place of a redirect. */
@NullMarked
package io.tinyhop.redirect.pages;

import org.jspecify.annotations.NullMarked;
