/** Reading the click log, and choosing where it is kept. */
@NullMarked
package io.tinyhop.link.adapters.clicklog;

import org.jspecify.annotations.NullMarked;
