/** Copying the click log to S3. */
@NullMarked
package io.tinyhop.counter.upload;

import org.jspecify.annotations.NullMarked;
