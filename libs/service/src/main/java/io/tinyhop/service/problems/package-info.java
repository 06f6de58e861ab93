/** Why something was refused, in no protocol's terms. */
@NullMarked
package io.tinyhop.service.problems;

import org.jspecify.annotations.NullMarked;
