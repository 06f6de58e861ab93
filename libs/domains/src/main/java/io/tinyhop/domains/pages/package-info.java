/** The pages that a domain's visitors see, in its brand and their language. */
@NullMarked
package io.tinyhop.domains.pages;

import org.jspecify.annotations.NullMarked;
