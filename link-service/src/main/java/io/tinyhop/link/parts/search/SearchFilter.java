package io.tinyhop.link.parts.search;

import io.tinyhop.links.Bounds;
import java.util.List;
import java.util.Optional;

/** What a caller asks of the links in a list, as they typed it. */
public record SearchFilter(
    Optional<String> text,
    List<String> tags,
    Optional<String> domain,
    Optional<String> status,
    Bounds bounds) {
  public static final SearchFilter NONE = of(List.of(), Optional.empty());

  public static SearchFilter of(List<String> tags, Optional<String> domain) {
    return new SearchFilter(Optional.empty(), tags, domain, Optional.empty(), Bounds.NONE);
  }
}
