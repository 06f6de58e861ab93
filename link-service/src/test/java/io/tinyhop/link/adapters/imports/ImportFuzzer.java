package io.tinyhop.link.adapters.imports;

import static java.util.Objects.requireNonNull;

import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import io.tinyhop.link.adapters.imports.cells.DateSurvey;
import io.tinyhop.link.adapters.imports.cells.ShortAddress;
import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Hints;
import io.tinyhop.link.adapters.imports.read.Meanings;
import io.tinyhop.link.adapters.imports.read.Pass;
import io.tinyhop.link.adapters.imports.read.Questions;
import io.tinyhop.link.adapters.imports.read.Row;
import io.tinyhop.link.adapters.imports.read.Rows;
import io.tinyhop.link.adapters.imports.read.UnreadableFileException;
import io.tinyhop.service.problems.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.Map;

/** A file or a cell is read, or else refused with a message. */
public final class ImportFuzzer {
  private ImportFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    try {
      Rows.read(
          new ByteArrayInputStream(input),
          new Pass(
              Hints.NONE,
              new Meanings(Map.of(), false),
              new Questions(),
              new DateSurvey().andThen(ImportFuzzer::readEveryWay)));
    } catch (UnreadableFileException refused) {
      requireNonNull(refused.getMessage());
    }
  }

  private static void readEveryWay(Row row) {
    var cells = new Cells(row, DateOrder.MDY, ZoneOffset.UTC);
    attempt(() -> ShortAddress.allOf(cells));
    for (Column column : row.cells().keySet()) {
      attempt(() -> cells.time(column));
      attempt(() -> cells.count(column));
      attempt(() -> cells.list(column));
    }
  }

  private static void attempt(Runnable reading) {
    try {
      reading.run();
    } catch (Problem refused) {
      requireNonNull(refused.detail());
    }
  }
}
