/** What the JSON APIs share: access rules, strict input, paging and error replies. */
@NullMarked
package io.tinyhop.rest;

import org.jspecify.annotations.NullMarked;
