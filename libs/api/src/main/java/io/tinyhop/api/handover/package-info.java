/** The start of a handover, which a transfer shares with the deletes of accounts and teams. */
@NullMarked
package io.tinyhop.api.handover;

import org.jspecify.annotations.NullMarked;
