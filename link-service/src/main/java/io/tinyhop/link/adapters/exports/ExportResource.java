package io.tinyhop.link.adapters.exports;

import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Parameters;
import io.tinyhop.link.adapters.formats.spreadsheet.Spreadsheets;
import io.tinyhop.link.adapters.qr.QrArchive;
import io.tinyhop.link.adapters.qr.QrLook;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.link.parts.views.LinkView;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkKeys;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.statistics.UsedClicks;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/export")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@RunOnVirtualThread
class ExportResource {
  private static final int PAGE = 500;
  private static final String JSON_LINES = "application/x-ndjson";

  private final CurrentCaller caller;
  private final LinkReader reader;
  private final LinkViews views;
  private final UsedClicks usedClicks;
  private final ObjectMapper json;
  private final QrArchive qrCodes;

  ExportResource(
      CurrentCaller caller,
      LinkReader reader,
      LinkViews views,
      UsedClicks usedClicks,
      ObjectMapper json,
      QrArchive qrCodes) {
    this.qrCodes = qrCodes;
    this.caller = caller;
    this.reader = reader;
    this.views = views;
    this.usedClicks = usedClicks;
    this.json = json;
  }

  @GET
  @Produces({"text/csv", JSON_LINES, "application/zip", MediaType.WILDCARD})
  public Response export(
      @RestQuery @Nullable String format,
      @RestQuery @Nullable String excel,
      @RestQuery @Nullable String tag,
      @RestQuery @Nullable String domain,
      @RestQuery List<String> link,
      @RestQuery @Nullable String image,
      @BeanParam QrLook look)
      throws IOException {
    String extension = Parameters.given(format).orElse("csv").toLowerCase(Locale.ROOT);
    if (!Set.of("csv", "jsonl", "qr").contains(extension)) {
      throw Problem.invalid("format", "must be csv, jsonl or qr");
    }

    // The first page is read while a failure can still be answered with a status.
    SearchFilter filter =
        SearchFilter.of(Parameters.given(tag).stream().toList(), Parameters.given(domain));
    Actor actor = Actor.of(caller.get());
    Stream<List<Link>> groups =
        !link.isEmpty()
            ? named(actor, link, filter)
            : filter.equals(SearchFilter.NONE)
                ? reader.allOf(actor, PAGE)
                : reader.allOf(actor, filter, PAGE);
    if (extension.equals("qr")) {
      return qrCodes.of(groups.flatMap(List::stream), look, image);
    }
    Iterator<List<Link>> pages = groups.iterator();
    // Neither writer closes the stream on a failure, which would pass half a file off as whole.
    if (extension.equals("csv")) {
      return Spreadsheets.download(
          "links", Parameters.flag("excel", excel), out -> writeCsv(pages, out));
    }
    StreamingOutput body = out -> writeLines(pages, out);
    return Response.ok(body, JSON_LINES)
        .header("Content-Disposition", "attachment; filename=\"links.jsonl\"")
        .build();
  }

  /** Each is looked for first, while one that is missing can still be answered with a status. */
  private Stream<List<Link>> named(Actor actor, List<String> asked, SearchFilter filter) {
    if (!filter.equals(SearchFilter.NONE)) {
      throw Problem.invalid("link", "does not go with a tag or a domain");
    } else if (!asked.stream().allMatch(name -> name.indexOf('/') > 0)) {
      throw Problem.invalid("link", "must each be a domain, a slash and a code");
    }
    List<LinkName> names =
        asked.stream()
            .distinct()
            .map(name -> new LinkName(LinkKeys.codeOf(name), LinkKeys.domainOf(name)))
            .toList();
    names.forEach(name -> reader.find(actor, name));
    return names.stream().map(name -> List.of(reader.find(actor, name)));
  }

  private void writeCsv(Iterator<List<Link>> pages, OutputStream out) throws IOException {
    CsvWriter csv = Spreadsheets.writerOn(out);
    csv.writeRecord(ExportedLink.HEADER);
    pages.forEachRemaining(page -> exported(page).forEach(link -> csv.writeRecord(link.cells())));
    csv.flush();
  }

  private void writeLines(Iterator<List<Link>> pages, OutputStream out) throws IOException {
    while (pages.hasNext()) {
      for (ExportedLink link : exported(pages.next())) {
        out.write(json.writeValueAsBytes(link));
        out.write('\n');
      }
    }
  }

  private List<ExportedLink> exported(List<Link> page) {
    List<LinkView> shown = views.of(page);
    Map<ObjectId, Long> used = usedClicks.usedBy(Link.limitedAmong(page));
    return IntStream.range(0, page.size())
        .mapToObj(
            i ->
                ExportedLink.of(
                    shown.get(i), page.get(i).terms(), used.getOrDefault(page.get(i).id(), 0L)))
        .toList();
  }
}
