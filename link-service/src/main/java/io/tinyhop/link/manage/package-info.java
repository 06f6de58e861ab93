/** The routes by which owners see and manage their links. */
@NullMarked
package io.tinyhop.link.manage;

import org.jspecify.annotations.NullMarked;
