/** Making links: what may be asked for, and which code it gets. */
@NullMarked
package io.tinyhop.link.create;

import org.jspecify.annotations.NullMarked;
