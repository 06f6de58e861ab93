/** Making, listing and revoking API keys. */
@NullMarked
package io.tinyhop.auth.keys;

import org.jspecify.annotations.NullMarked;
