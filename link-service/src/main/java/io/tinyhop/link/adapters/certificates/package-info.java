/** What authorities, gateways and admins are told of the certificates. */
@NullMarked
package io.tinyhop.link.adapters.certificates;

import org.jspecify.annotations.NullMarked;
