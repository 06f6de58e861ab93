/** The clicks themselves, in time order, in MongoDB and in S3. */
@NullMarked
package io.tinyhop.clicklog;

import org.jspecify.annotations.NullMarked;
