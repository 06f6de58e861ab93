package io.tinyhop.link.adapters.imports.read;

/** A fault of the whole file. Its message says what to do about it. */
public final class UnreadableFileException extends RuntimeException {
  private final long row;

  public UnreadableFileException(long row, String message) {
    super(message, null, false, false);
    this.row = row;
  }

  /** Zero where no row is to blame. */
  public long row() {
    return row;
  }
}
