/** The domains' TLS certificates, and the challenges that earn them. */
@NullMarked
package io.tinyhop.domains.certificates;

import org.jspecify.annotations.NullMarked;
