/** Getting clicks from the event loops to RabbitMQ. */
@NullMarked
package io.tinyhop.redirect.clicks;

import org.jspecify.annotations.NullMarked;
