/** Links as their owners are shown them. */
@NullMarked
package io.tinyhop.link.parts.views;

import org.jspecify.annotations.NullMarked;
