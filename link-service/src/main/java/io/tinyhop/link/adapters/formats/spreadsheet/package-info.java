/** What every CSV file that Tinyhop writes or reads has in common. */
@NullMarked
package io.tinyhop.link.adapters.formats.spreadsheet;

import org.jspecify.annotations.NullMarked;
