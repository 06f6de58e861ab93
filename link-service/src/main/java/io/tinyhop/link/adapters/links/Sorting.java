package io.tinyhop.link.adapters.links;

import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.link.parts.search.SortedFinder;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkOrder;
import io.tinyhop.service.problems.Problem;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The {@code sort} and {@code order} parameters, and the cursors of a sorted list. */
final class Sorting {
  private static final int ID_LENGTH = 24;

  private Sorting() {}

  /** Texts go from A to Z unless asked otherwise, and the rest from the largest. */
  static LinkOrder orderOf(@Nullable String sort, @Nullable String order) {
    LinkOrder.By by =
        switch (Parameters.given(sort).orElse("created")) {
          case "created" -> LinkOrder.By.CREATED;
          case "clicks" -> LinkOrder.By.CLICKS;
          case "title" -> LinkOrder.By.TITLE;
          case "code" -> LinkOrder.By.CODE;
          default -> throw Problem.invalid("sort", "must be created, clicks, title or code");
        };
    return new LinkOrder(by, Parameters.descending(order).orElse(!by.isText()));
  }

  static Optional<LinkOrder.Place> placeOf(@Nullable String cursor, LinkOrder order) {
    return Page.position(
        cursor,
        text -> {
          var id = new ObjectId(text.substring(0, Math.min(ID_LENGTH, text.length())));
          String value = text.substring(ID_LENGTH);
          return order.by().isText()
              ? new LinkOrder.Place("", id, value, null)
              : new LinkOrder.Place("", id, null, Long.parseLong(value));
        });
  }

  static Page<Link> pageOf(SortedFinder.Found found) {
    return found
        .next()
        .map(
            next ->
                Page.endingAt(
                    found.links(),
                    next.id().toHexString()
                        + (next.text() == null ? String.valueOf(next.number()) : next.text())))
        .orElseGet(() -> new Page<>(found.links(), null));
  }
}
