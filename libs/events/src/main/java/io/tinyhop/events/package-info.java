/** What leaves an owner for others: webhooks and their deliveries, shared pages, and notices. */
@NullMarked
package io.tinyhop.events;

import org.jspecify.annotations.NullMarked;
