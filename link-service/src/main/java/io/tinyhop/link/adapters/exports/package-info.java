/** An account's links as a file that an import takes back. */
@NullMarked
package io.tinyhop.link.adapters.exports;

import org.jspecify.annotations.NullMarked;
