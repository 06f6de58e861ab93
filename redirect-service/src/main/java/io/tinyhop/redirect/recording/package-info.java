/** Getting clicks from the event loops to RabbitMQ. */
@NullMarked
package io.tinyhop.redirect.recording;

import org.jspecify.annotations.NullMarked;
