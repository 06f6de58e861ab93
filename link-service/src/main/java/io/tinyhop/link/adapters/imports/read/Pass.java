package io.tinyhop.link.adapters.imports.read;

import java.util.function.Consumer;

/** One reading of a file, from its start to its end. */
public record Pass(Hints hints, Meanings meanings, Questions questions, Consumer<Row> reader) {
  void give(Row row) {
    reader.accept(row);
  }
}
