package io.tinyhop.link.adapters.clicklog;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.tinyhop.clicklog.LogLine;
import io.tinyhop.link.adapters.formats.spreadsheet.Formulas;
import io.tinyhop.link.adapters.formats.spreadsheet.Spreadsheets;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;

/** Clicks as a spreadsheet. */
final class ClicksCsv {

  private ClicksCsv() {}

  /** It leaves the stream open on a failure: closing it would pass half a file off as whole. */
  static void write(Iterator<LogLine> clicks, OutputStream out) throws IOException {
    CsvWriter csv = Spreadsheets.writerOn(out);
    csv.writeRecord(LogLine.COLUMNS);
    while (clicks.hasNext()) {
      csv.writeRecord(
          clicks.next().fields().values().stream()
              .map(cell -> cell == null ? "" : Formulas.disarmed(cell.toString()))
              .toList());
    }
    csv.flush();
  }
}
