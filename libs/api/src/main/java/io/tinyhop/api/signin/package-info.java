/** Whether a person may sign in with a password, for every service that takes one. */
@NullMarked
package io.tinyhop.api.signin;

import org.jspecify.annotations.NullMarked;
