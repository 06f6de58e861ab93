/** Signing up and signing in. */
@NullMarked
package io.tinyhop.auth.signin;

import org.jspecify.annotations.NullMarked;
