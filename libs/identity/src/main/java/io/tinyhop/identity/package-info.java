/** Accounts, and who a credential belongs to. */
@NullMarked
package io.tinyhop.identity;

import org.jspecify.annotations.NullMarked;
