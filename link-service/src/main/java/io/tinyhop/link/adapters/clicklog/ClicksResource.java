package io.tinyhop.link.adapters.clicklog;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.api.TimeRange;
import io.tinyhop.clicklog.LogLine;
import io.tinyhop.clicklog.LogReader;
import io.tinyhop.link.adapters.formats.spreadsheet.Spreadsheets;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.service.problems.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.time.Instant;
import java.util.Iterator;
import java.util.Locale;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/clicks")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@RunOnVirtualThread
class ClicksResource {

  private final CurrentCaller caller;
  private final LinkReader reader;
  private final LogReader log;
  private final LinkAddresses addresses;

  ClicksResource(CurrentCaller caller, LinkReader reader, LogReader log, LinkAddresses addresses) {
    this.caller = caller;
    this.reader = reader;
    this.log = log;
    this.addresses = addresses;
  }

  @GET
  @Produces({MediaType.APPLICATION_JSON, "text/csv"})
  public Response clicks(
      @RestQuery @Nullable String code,
      @RestQuery @Nullable String domain,
      @RestQuery @Nullable String from,
      @RestQuery @Nullable String to,
      @RestQuery @Nullable String tz,
      @RestQuery @Nullable String format,
      @RestQuery @Nullable String excel,
      @RestQuery @Nullable String limit,
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String order) {
    TimeRange range = TimeRange.parse(from, to, tz, end -> end.withYear(0));
    var query =
        new LogReader.Query(
            caller.get().owner(),
            Parameters.given(code)
                .map(
                    given -> reader.find(Actor.of(caller.get()), new LinkName(given, domain)).id()),
            range.from(),
            range.to(),
            Page.position(cursor, ClicksResource::parsePosition));
    Stream<LogReader.Entry> entries =
        Parameters.descending(order).orElse(false) ? log.readBackwards(query) : log.read(query);
    return switch (Parameters.given(format).orElse("json").toLowerCase(Locale.ROOT)) {
      case "json" ->
          Response.ok(pageOf(entries, Page.size(limit)), MediaType.APPLICATION_JSON).build();
      case "csv" -> {
        boolean forExcel = Parameters.flag("excel", excel);
        String prefix =
            Parameters.given(code).filter(_ -> forExcel).map(given -> given + "-").orElse("");
        yield Spreadsheets.download(prefix + "clicks", forExcel, csvOf(entries));
      }
      default -> throw Problem.invalid("format", "must be json or csv");
    };
  }

  private Page<LogLine> pageOf(Stream<LogReader.Entry> entries, int size) {
    return Page.of(entries.limit(size + 1L).toList(), size, entry -> textOf(entry.position()))
        .as(page -> page.stream().map(this::viewOf).toList());
  }

  private StreamingOutput csvOf(Stream<LogReader.Entry> entries) {
    Iterator<LogLine> clicks = entries.map(this::viewOf).iterator();
    // Reads the first part while a failure can still be answered with a status.
    var _ = clicks.hasNext();
    return out -> ClicksCsv.write(clicks, out);
  }

  private LogLine viewOf(LogReader.Entry entry) {
    LogLine click = entry.click();
    return click.domain().isEmpty()
        ? click.onDomain(addresses.hostOf(LinkKeys.DEFAULT_DOMAIN))
        : click;
  }

  private static String textOf(LogReader.Position position) {
    return position.time().toEpochMilli()
        + " "
        + position.part().toHexString()
        + " "
        + position.rank();
  }

  private static LogReader.Position parsePosition(String text) {
    String[] fields = text.split(" ", -1);
    if (fields.length != 3) {
      throw new IllegalArgumentException(text);
    }
    return new LogReader.Position(
        Instant.ofEpochMilli(Long.parseLong(fields[0])),
        new ObjectId(fields[1]),
        Integer.parseInt(fields[2]));
  }
}
