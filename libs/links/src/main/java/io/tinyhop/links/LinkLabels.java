package io.tinyhop.links;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an owner finds a link by. No visitor sees it. */
public record LinkLabels(@Nullable String title, List<String> tags) {
  public static final LinkLabels NONE = new LinkLabels(null, List.of());
}
