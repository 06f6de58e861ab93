/** Turns what happens to links into events for webhooks, and into warnings. */
@NullMarked
package io.tinyhop.link.core.events;

import org.jspecify.annotations.NullMarked;
