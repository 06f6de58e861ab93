package io.tinyhop.link.parts.views;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A link as the API shows it to its owner.
 *
 * @param fields what its owner has chosen, by the names that {@link LinkFields} gives
 */
public record LinkView(
    String id,
    String code,
    String domain,
    String shortUrl,
    @JsonAnyGetter Map<String, @Nullable Object> fields,
    String status,
    List<String> formerCodes,
    Instant createdAt,
    int version,
    long clicks,
    long botClicks,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable CheckView check,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable BlockView blockedBy) {
  /** Why it is blocked. */
  public record BlockView(boolean admin, List<String> hosts, boolean account) {}

  /** How its destination answered last. */
  public record CheckView(Instant at, @Nullable Integer status, boolean ok) {}
}
