/** Draws a link's QR code. */
@NullMarked
package io.tinyhop.link.qr;

import org.jspecify.annotations.NullMarked;
