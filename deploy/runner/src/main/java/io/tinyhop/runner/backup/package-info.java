/** Copies the database to a file, and back. */
@NullMarked
package io.tinyhop.runner.backup;

import org.jspecify.annotations.NullMarked;
