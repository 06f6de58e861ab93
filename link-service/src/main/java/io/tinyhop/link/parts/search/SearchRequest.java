package io.tinyhop.link.parts.search;

import io.tinyhop.links.Position;
import java.util.Optional;

/** A filter, and the page of its newest links that is wanted. */
public record SearchRequest(SearchFilter filter, int size, Optional<Position> after) {}
