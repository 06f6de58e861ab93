package io.tinyhop.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.service.problems.Problem;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** One page of a list. {@code next} is the cursor of the following page, or null on the last. */
public record Page<T>(List<T> items, @Nullable String next) {
  public static final int LARGEST = 1000;

  private static final int DEFAULT_SIZE = 100;

  /** Reads the {@code limit} parameter. */
  public static int size(@Nullable String limit) {
    return Parameters.number("limit", limit, 1, LARGEST).orElse(DEFAULT_SIZE);
  }

  /** Makes a page from a query that asked for one more than {@code size}, to see if more follow. */
  public static <T> Page<T> of(List<T> found, int size, Function<T, String> position) {
    if (found.size() <= size) {
      return new Page<>(found, null);
    }
    return endingAt(found.subList(0, size), position.apply(found.get(size - 1)));
  }

  /** A page after which the list goes on from a position. */
  public static <T> Page<T> endingAt(List<T> items, String position) {
    return new Page<>(
        items, Base64.getUrlEncoder().withoutPadding().encodeToString(position.getBytes(UTF_8)));
  }

  /** Reads the {@code cursor} parameter back into the position from which it was made. */
  public static <P> Optional<P> position(@Nullable String cursor, Function<String, P> parser) {
    try {
      return Parameters.given(cursor)
          .map(text -> parser.apply(new String(Base64.getUrlDecoder().decode(text), UTF_8)));
    } catch (IllegalArgumentException e) {
      throw Problem.invalid("cursor", "must be the 'next' of an earlier page");
    }
  }

  /** For a list in the order of ids. */
  public static Optional<ObjectId> afterId(@Nullable String cursor) {
    return position(cursor, hex -> new ObjectId(hex));
  }

  /** The same page, with all its items converted in one go. */
  public <V> Page<V> as(Function<List<T>, List<V>> view) {
    return new Page<>(view.apply(items), next);
  }
}
