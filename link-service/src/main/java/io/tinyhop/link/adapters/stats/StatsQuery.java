package io.tinyhop.link.adapters.stats;

import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.link.adapters.formats.spreadsheet.Spreadsheets;
import io.tinyhop.service.problems.Problem;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.Locale;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The parameters that all statistics take. */
public class StatsQuery {
  @RestQuery @Nullable String from;
  @RestQuery @Nullable String to;
  @RestQuery @Nullable String tz;
  @RestQuery @Nullable String interval;
  @RestQuery @Nullable String format;
  @RestQuery @Nullable String table;
  @RestQuery @Nullable String excel;

  TimeRange range() {
    return StatsViews.rangeOf(from, to, tz);
  }

  Interval interval() {
    return Interval.parse(interval);
  }

  Response reply(Object asJson, StatsView view) {
    Optional<String> only = Parameters.given(table);
    return switch (Parameters.given(format).orElse("json").toLowerCase(Locale.ROOT)) {
      case "json" -> {
        if (only.isPresent()) {
          throw Problem.invalid("table", "needs format=csv");
        }
        yield Response.ok(asJson, MediaType.APPLICATION_JSON).build();
      }
      case "csv" -> {
        StreamingOutput csv = StatsCsv.of(view, only, interval(), range().zone());
        yield Spreadsheets.download(
            only.orElse("statistics"), Parameters.flag("excel", excel), csv);
      }
      default -> throw Problem.invalid("format", "must be json or csv");
    };
  }
}
