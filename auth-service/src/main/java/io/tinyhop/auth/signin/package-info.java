/** Signing up, in and out. */
@NullMarked
package io.tinyhop.auth.signin;

import org.jspecify.annotations.NullMarked;
