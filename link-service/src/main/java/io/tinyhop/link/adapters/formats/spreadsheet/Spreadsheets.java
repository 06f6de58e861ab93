package io.tinyhop.link.adapters.formats.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.OutputStream;
import java.net.URLEncoder;

/** What every CSV download has in common. */
public final class Spreadsheets {
  public static final String CSV = "text/csv; charset=utf-8";

  private Spreadsheets() {}

  /**
   * Where a spreadsheet splits at semicolons or tabs, one outside quotes would start a new cell.
   */
  public static CsvWriter writerOn(OutputStream out) {
    return CsvWriter.builder()
        .quoteStrategy(
            new QuoteStrategy() {
              @Override
              public boolean quoteValue(int line, int field, String value) {
                return value.contains(";") || value.contains("\t");
              }
            })
        .build(out, UTF_8);
  }

  /** Excel reads UTF-8 as such only after a byte-order mark, which other programs trip over. */
  public static Response download(String name, boolean forExcel, StreamingOutput csv) {
    StreamingOutput body =
        out -> {
          if (forExcel) {
            out.write("\uFEFF".getBytes(UTF_8));
          }
          csv.write(out);
        };
    String encoded = URLEncoder.encode(name + ".csv", UTF_8);
    return Response.ok(body, CSV)
        .header(
            "Content-Disposition",
            encoded.contains("%")
                ? "attachment; filename*=UTF-8''" + encoded
                : "attachment; filename=\"" + encoded + "\"")
        .build();
  }
}
