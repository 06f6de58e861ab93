package io.tinyhop.link.adapters.peers.shlink.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.google.common.collect.Iterators;
import io.tinyhop.api.Parameters;
import io.vertx.core.MultiMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Shlink's numbered pages. */
record Paging(int page, int size) {

  record Pagination(
      int currentPage,
      long pagesCount,
      int itemsPerPage,
      int itemsInCurrentPage,
      long totalItems) {}

  record Paged<T>(List<T> data, Pagination pagination) {}

  /** A page that is written as it is read. */
  @JsonPropertyOrder({"data", "pagination"})
  static final class Streamed<T> {
    private final Paging paging;
    private final long total;
    private final Iterator<T> items;
    private int written;

    private Streamed(Paging paging, Iterator<T> items, long total) {
      this.paging = paging;
      this.items = items;
      this.total = total;
    }

    @JsonProperty
    Iterator<T> data() {
      return Iterators.transform(
          items,
          item -> {
            written++;
            return item;
          });
    }

    @JsonProperty
    Pagination pagination() {
      return paging.paginationOf(written, total);
    }
  }

  /**
   * Whoever asks for all, by -1, or for more than {@code most}, is told the page size that they
   * got.
   */
  static Paging of(MultiMap query, int usual, int most) {
    int size =
        Parameters.number("itemsPerPage", query.get("itemsPerPage"), -1, Integer.MAX_VALUE)
            .orElse(usual);
    return new Paging(
        Parameters.number("page", query.get("page"), 1, Integer.MAX_VALUE).orElse(1),
        size < 1 ? most : Math.min(size, most));
  }

  long skip() {
    return (page - 1L) * size;
  }

  <T> Paged<T> of(List<T> items, long total) {
    return new Paged<>(items, paginationOf(items.size(), total));
  }

  <T> Streamed<T> streaming(Stream<T> items, long total) {
    Iterator<T> each = items.iterator();
    // Reads the first group while a failure can still be answered with a status.
    var _ = each.hasNext();
    return new Streamed<>(this, each, total);
  }

  private Pagination paginationOf(int items, long total) {
    return new Pagination(page, Math.max(1, Math.ceilDiv(total, size)), size, items, total);
  }

  /** It reads them all, to count them, and keeps only what one page shows. */
  <T, V> Paged<V> among(Stream<T> all, Function<T, V> view) {
    List<V> items = new ArrayList<>();
    long total = 0;
    for (Iterator<T> each = all.iterator(); each.hasNext(); total++) {
      T item = each.next();
      if (total >= skip() && items.size() < size) {
        items.add(view.apply(item));
      }
    }
    return of(items, total);
  }
}
