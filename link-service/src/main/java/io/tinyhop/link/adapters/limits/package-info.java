/** The byte budgets on the API, and the operators' knobs. */
@NullMarked
package io.tinyhop.link.adapters.limits;

import org.jspecify.annotations.NullMarked;
