package io.tinyhop.links.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the query of a visit. */
public final class Queries {
  private static final int MOST_PARAMETERS = 200;

  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private Queries() {}

  /** A percent sign that starts no escape stands for itself, as in a browser. */
  public static Map<String, List<String>> parse(@Nullable String query) {
    return query == null
        ? Map.of()
        : new QueryStringDecoder(
                STRAY_PERCENT.matcher(query).replaceAll("%25"), UTF_8, false, MOST_PARAMETERS, true)
            .parameters();
  }
}
