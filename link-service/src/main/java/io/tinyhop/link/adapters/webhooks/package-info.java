/** Webhooks: their routes, and the links' events. */
@NullMarked
package io.tinyhop.link.adapters.webhooks;

import org.jspecify.annotations.NullMarked;
