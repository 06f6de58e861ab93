/** What visitors report about links, for the admins. */
@NullMarked
package io.tinyhop.link.adapters.reports;

import org.jspecify.annotations.NullMarked;
