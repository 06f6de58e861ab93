/** Problems, as every service reports them, and what the TinyURL routes add. */
@NullMarked
package io.tinyhop.web;

import org.jspecify.annotations.NullMarked;
