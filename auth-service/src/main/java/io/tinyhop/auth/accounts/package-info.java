/** Making, changing and deleting accounts. */
@NullMarked
package io.tinyhop.auth.accounts;

import org.jspecify.annotations.NullMarked;
