package io.tinyhop.link.adapters.imports.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.link.adapters.imports.cells.Cells;
import io.tinyhop.link.adapters.imports.cells.DateOrder;
import io.tinyhop.link.adapters.imports.cells.ShortAddress;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one pass over a file gives. */
record Reading(List<Row> rows, List<Questions.Question> questions) {
  static Reading of(String file) throws IOException {
    return of(file.getBytes(UTF_8), Hints.NONE, Map.of());
  }

  static Reading of(byte[] file, Hints hints, Map<String, Optional<Column>> columns)
      throws IOException {
    List<Row> rows = new ArrayList<>();
    var questions = new Questions();
    Path path = Files.write(Files.createTempFile("rows", null), file);
    try (var channel =
        FileChannel.open(
            path,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      Rows.gunzip(channel);
      Rows.read(channel, new Pass(hints, new Meanings(columns, false), questions, rows::add));
    }
    return new Reading(rows, questions.all());
  }

  List<String> asked() {
    return questions.stream().map(Questions.Question::option).toList();
  }

  List<Row> of(Row.Kind kind) {
    return rows.stream().filter(row -> row.kind() == kind).toList();
  }

  /** Each as its code and its destination. */
  List<String> links() {
    return of(Row.Kind.LINK).stream()
        .map(
            row ->
                ShortAddress.allOf(cellsOf(row)).getFirst().code()
                    + " "
                    + row.get(Column.URL).orElse(""))
        .toList();
  }

  static Cells cellsOf(Row row) {
    return new Cells(row, DateOrder.DMY, ZoneOffset.UTC);
  }
}
