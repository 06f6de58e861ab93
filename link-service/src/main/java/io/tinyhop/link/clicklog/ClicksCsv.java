package io.tinyhop.link.clicklog;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.tinyhop.clicklog.LogLine;
import io.tinyhop.link.spreadsheet.Formulas;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.stream.Stream;

/** Clicks as a spreadsheet. */
final class ClicksCsv {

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
              .map(Formulas::disarmed)
              .toList());
    }
    csv.flush();
  }
}
