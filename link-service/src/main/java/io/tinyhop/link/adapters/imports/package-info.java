/** Imports: from an uploaded file to links, and a report on each row. */
@NullMarked
package io.tinyhop.link.adapters.imports;

import org.jspecify.annotations.NullMarked;
