/** Where batches of clicks wait until RabbitMQ has confirmed them. */
@NullMarked
package io.tinyhop.redirect.spool;

import org.jspecify.annotations.NullMarked;
