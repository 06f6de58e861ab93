/** Handing links over to another owner. */
@NullMarked
package io.tinyhop.link.adapters.transfers;

import org.jspecify.annotations.NullMarked;
