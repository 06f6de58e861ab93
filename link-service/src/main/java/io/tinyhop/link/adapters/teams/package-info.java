/** Making teams, and managing their members. */
@NullMarked
package io.tinyhop.link.adapters.teams;

import org.jspecify.annotations.NullMarked;
