package io.tinyhop.link.search;

import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query parameters that an owner's search and an operator's have in common. */
public class SearchParameters {
  @RestQuery public @Nullable String q;
  @RestQuery public @Nullable List<String> tag;
  @RestQuery public @Nullable String domain;
  @RestQuery public @Nullable String status;
  @RestQuery public @Nullable String limit;
  @RestQuery public @Nullable String cursor;
}
