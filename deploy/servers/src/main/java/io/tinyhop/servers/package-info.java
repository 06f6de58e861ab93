/** Starts, watches and stops servers as processes on loopback. */
@NullMarked
package io.tinyhop.servers;

import org.jspecify.annotations.NullMarked;
