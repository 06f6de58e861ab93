package io.tinyhop.link.adapters.links;

import static java.util.Objects.requireNonNullElse;

import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.link.parts.search.LinkFinder;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.link.parts.search.SearchRequest;
import io.tinyhop.links.Bounds;
import io.tinyhop.links.Link;
import io.tinyhop.links.Position;
import java.time.Instant;
import java.util.List;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query parameters that an owner's search and an operator's have in common. */
public class SearchParameters {
  private static final int ID_LENGTH = 24;

  @RestQuery public @Nullable String q;
  @RestQuery public @Nullable List<String> tag;
  @RestQuery public @Nullable String domain;
  @RestQuery public @Nullable String status;

  @RestQuery public @Nullable String expiresBefore;
  @RestQuery public @Nullable String broken;
  @RestQuery public @Nullable String limit;
  @RestQuery public @Nullable String cursor;

  SearchFilter toFilter() {
    Instant latestExpiry =
        Parameters.given(expiresBefore)
            .map(text -> TimeRange.startOf("expiresBefore", text))
            .orElse(null);
    return new SearchFilter(
        Parameters.given(q),
        requireNonNullElse(tag, List.of()),
        Parameters.given(domain),
        Parameters.given(status),
        Bounds.NONE
            .withExpiresBefore(latestExpiry)
            .withBroken(
                Parameters.given(broken)
                    .map(text -> Parameters.flag("broken", text))
                    .orElse(null)));
  }

  SearchRequest toRequest() {
    return new SearchRequest(
        toFilter(), Page.size(limit), Page.position(cursor, SearchParameters::parsePosition));
  }

  static Page<Link> pageOf(LinkFinder.Found found) {
    return found
        .next()
        .map(
            next ->
                Page.endingAt(
                    found.links(), next.id().toHexString() + next.createdAt().toEpochMilli()))
        .orElseGet(() -> new Page<>(found.links(), null));
  }

  private static Position parsePosition(String text) {
    int idLength = Math.min(ID_LENGTH, text.length());
    return new Position(
        Instant.ofEpochMilli(Long.parseLong(text.substring(idLength))),
        new ObjectId(text.substring(0, idLength)));
  }
}
