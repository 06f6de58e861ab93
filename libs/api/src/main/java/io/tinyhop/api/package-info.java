/** What the JSON APIs share: access rules, strict input, paging and error replies. */
@NullMarked
package io.tinyhop.api;

import org.jspecify.annotations.NullMarked;
