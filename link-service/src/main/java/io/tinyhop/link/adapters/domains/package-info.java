/** The domains that links live on, and their setup by admins. */
@NullMarked
package io.tinyhop.link.adapters.domains;

import org.jspecify.annotations.NullMarked;
