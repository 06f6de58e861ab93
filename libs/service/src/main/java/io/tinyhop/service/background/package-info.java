/** Work that a service repeats beside its requests. */
@NullMarked
package io.tinyhop.service.background;

import org.jspecify.annotations.NullMarked;
