/** Runs the stack as processes on one machine. */
@NullMarked
package io.tinyhop.runner;

import org.jspecify.annotations.NullMarked;
