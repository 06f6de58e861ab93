package io.tinyhop.link.adapters.stats;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.tinyhop.link.adapters.formats.spreadsheet.Spreadsheets;
import io.tinyhop.service.problems.Problem;
import jakarta.ws.rs.core.StreamingOutput;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Statistics as a spreadsheet: the chart and each breakdown, one below the other or one alone. */
final class StatsCsv {
  private static final List<String> HEADER = List.of("table", "name", "clicks", "visitors");

  /** As a spreadsheet reads a time. */
  private static final DateTimeFormatter HOUR =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  private record Row(String name, long clicks, @Nullable Long visitors) {}

  private StatsCsv() {}

  static StreamingOutput of(StatsView view, Optional<String> only, Interval interval, ZoneId zone) {
    DateTimeFormatter time =
        (interval == Interval.HOUR ? HOUR : DateTimeFormatter.ISO_LOCAL_DATE).withZone(zone);
    Map<String, Stream<Row>> tables = new LinkedHashMap<>();
    tables.put(
        "series",
        view.series().stream()
            .map(point -> new Row(time.format(point.time()), point.clicks(), point.visitors())));
    view.breakdowns()
        .forEach(
            (name, shares) ->
                tables.put(
                    name,
                    shares.stream().map(share -> new Row(share.name(), share.clicks(), null))));
    if (view.topLinks() != null) {
      tables.put(
          "topLinks",
          view.topLinks().stream().map(link -> new Row(link.shortUrl(), link.clicks(), null)));
    }
    if (only.isPresent() && !tables.containsKey(only.get())) {
      throw Problem.invalid("table", "must be one of " + String.join(", ", tables.keySet()));
    }
    only.ifPresent(name -> tables.keySet().retainAll(Set.of(name)));
    return out -> {
      CsvWriter csv = Spreadsheets.writerOn(out);
      csv.writeRecord(HEADER);
      tables.forEach(
          (name, rows) ->
              rows.forEach(
                  row ->
                      csv.writeRecord(
                          name,
                          Formulas.disarmed(row.name()),
                          Long.toString(row.clicks()),
                          Objects.toString(row.visitors(), ""))));
      csv.flush();
    };
  }
}
