package io.tinyhop.clicklog;

import com.fasterxml.jackson.annotation.JsonValue;
import io.tinyhop.visitors.Breakdown;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of the log.
 *
 * @param domain empty for the default domain
 */
public record LogLine(Instant time, String link, String domain, String code, Visitor visitor) {
  /** The names of its {@link #fields}. */
  public static final List<String> COLUMNS =
      Stream.concat(
              Stream.of("time", "link", "domain", "code", "bot"),
              Breakdown.ALL.stream().map(Breakdown::label))
          .toList();

  public LogLine onDomain(String host) {
    return new LogLine(time, link, host, code, visitor);
  }

  /** As the API shows a click. */
  @JsonValue
  public Map<String, @Nullable Object> fields() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    List<Object> values =
        Stream.<Object>concat(
                Stream.of(time, link, domain, code, visitor.bot()), visitor.names().stream())
            .toList();
    for (int place = 0; place < values.size(); place++) {
      fields.put(COLUMNS.get(place), values.get(place).equals("") ? null : values.get(place));
    }
    return fields;
  }
}
