/** Draws a link's QR code. */
@NullMarked
package io.tinyhop.link.adapters.qr;

import org.jspecify.annotations.NullMarked;
