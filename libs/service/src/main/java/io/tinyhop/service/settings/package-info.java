/** How every service is configured, watched and stopped. */
@NullMarked
package io.tinyhop.service.settings;

import org.jspecify.annotations.NullMarked;
