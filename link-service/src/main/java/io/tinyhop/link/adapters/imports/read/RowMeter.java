package io.tinyhop.link.adapters.imports.read;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Stops any parser from gathering an endless row in memory. */
final class RowMeter extends FilterReader {
  private static final int LONGEST_ROW = 1 << 20;
  private long rows;
  private int sinceLastRow;

  RowMeter(Reader text) {
    super(text);
  }

  /** Returns the number of the row that has ended. */
  long endRow() {
    sinceLastRow = 0;
    return ++rows;
  }

  long currentRow() {
    return rows + 1;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = super.read(into, offset, length);
    sinceLastRow += count;
    if (sinceLastRow > LONGEST_ROW) {
      throw new UnreadableFileException(
          currentRow(), "The row has over a million characters. Is a closing quote missing?");
    }
    return count;
  }
}
