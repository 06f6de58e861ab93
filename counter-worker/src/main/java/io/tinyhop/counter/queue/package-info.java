/** Taking batches from RabbitMQ. */
@NullMarked
package io.tinyhop.counter.queue;

import org.jspecify.annotations.NullMarked;
