/** Reading the audit log. */
@NullMarked
package io.tinyhop.link.adapters.audit;

import org.jspecify.annotations.NullMarked;
