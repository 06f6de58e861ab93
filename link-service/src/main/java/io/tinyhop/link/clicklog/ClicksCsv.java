package io.tinyhop.link.clicklog;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.tinyhop.clicklog.LogLine;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.stream.Stream;

/** Clicks as a spreadsheet. */
final class ClicksCsv {
  private static final String FORMULA_STARTS = "=+-@\t\r\n'";

  private ClicksCsv() {}

  /** It leaves the stream open on a failure: closing it would pass half a file off as whole. */
  static void write(Iterator<LogLine> clicks, OutputStream out) throws IOException {
    CsvWriter csv = CsvWriter.builder().build(out, UTF_8);
    csv.writeRecord(
        "time",
        "link",
        "domain",
        "code",
        "bot",
        "referrer",
        "country",
        "browser",
        "system",
        "device");
    while (clicks.hasNext()) {
      LogLine click = clicks.next();
      csv.writeRecord(
          Stream.of(
                  click.time().toString(),
                  click.link(),
                  click.domain(),
                  click.code(),
                  Boolean.toString(click.bot()),
                  click.referrer(),
                  click.country(),
                  click.browser(),
                  click.system(),
                  click.device())
              .map(ClicksCsv::asText)
              .toList());
    }
    csv.flush();
  }

  /** A leading apostrophe keeps a spreadsheet from running a cell as a formula. */
  private static String asText(String cell) {
    return !cell.isEmpty() && FORMULA_STARTS.indexOf(cell.charAt(0)) >= 0 ? "'" + cell : cell;
  }
}
