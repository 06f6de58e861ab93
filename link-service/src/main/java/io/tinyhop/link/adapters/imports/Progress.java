package io.tinyhop.link.adapters.imports;

import io.tinyhop.link.adapters.imports.ImportReport.RowProblem;
import io.tinyhop.link.adapters.imports.read.Meanings;
import io.tinyhop.link.adapters.imports.read.Questions;
import io.tinyhop.link.adapters.imports.read.Row;
import io.tinyhop.link.parts.fields.LabelRules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The report of a running import. Its job writes it, and the heartbeat reads it. */
final class Progress {
  static final String STOPPED =
      "The import was cut off. Send the same file again: the rows that went in stay as they are.";

  // Together, these keep a report within MongoDB's limit for a document.
  private static final int MOST_REJECTIONS = 10_000;
  private static final int MOST_NOTES_OF_A_KIND = 500;
  private static final int LONGEST_MESSAGE = 250;
  private static final int MOST_CHARACTERS_OF_CELLS = 150_000;
  private static final int MOST_CELLS = 20;
  private static final int LONGEST_CELL = 120;
  private static final int SAMPLED = 5;

  private final ObjectId id = new ObjectId();
  private final ObjectId owner;
  private final boolean dryRun;
  private final @Nullable String name;
  private final RejectedRows rejectedRows = new RejectedRows();
  private final List<RowProblem> problems = new ArrayList<>();
  private final Map<Note, Integer> notes = new EnumMap<>(Note.class);
  private String state = ImportReport.RUNNING;
  private @Nullable Long totalRows;
  private List<Meanings.Listed> columns = List.of();
  private final List<ImportReport.Sampled> sample = new ArrayList<>();
  private long imported;
  private long unchanged;
  private long rejected;
  private long skipped;
  private long withoutOwner;
  private long visits;
  private long totalVisits;
  private long readVisits;
  private long fetched;
  private List<Questions.Question> questions = List.of();
  private int charactersOfCells;
  private long unlisted;
  private boolean waitingForBudget;

  Progress(ObjectId owner, @Nullable String name, boolean dryRun) {
    this.name = name;
    this.owner = owner;
    this.dryRun = dryRun;
  }

  synchronized void expect(long rows) {
    totalRows = rows;
  }

  synchronized void countFetched(int more) {
    fetched += more;
  }

  synchronized void expectVisits(long total) {
    totalVisits = total;
  }

  synchronized void countVisits(long read, long added) {
    readVisits += read;
    visits += added;
  }

  /** Of the whole import, which goes on. */
  synchronized void remark(String message) {
    list(0, message, false);
  }

  synchronized void ask(List<Questions.Question> asked) {
    if (isRunning()) {
      questions = asked;
      fail(
          0,
          asked.getFirst().message()
              + " Answer with "
              + asked.getFirst().option()
              + "="
              + String.join(" or ", asked.getFirst().choices())
              + ".");
    }
  }

  synchronized void describe(List<Meanings.Listed> listed) {
    columns = listed;
  }

  synchronized void sample(Supplier<ImportReport.Sampled> link) {
    if (sample.size() < SAMPLED) {
      sample.add(link.get());
    }
  }

  synchronized void accept(long row, boolean isNew, List<Note.Made> made) {
    if (isNew) {
      imported++;
    } else {
      unchanged++;
    }
    for (Note.Made note : made) {
      withoutOwner += note.kind() == Note.UNKNOWN_OWNER ? 1 : 0;
      int times = notes.merge(note.kind(), 1, Integer::sum);
      if (note.kind().isOfTheFile() && times > 1) {
        continue;
      }
      if (times > MOST_NOTES_OF_A_KIND) {
        unlisted++;
      } else {
        list(row, note.message(), false);
      }
    }
  }

  /** {@code cells} are the row's own, without any password. */
  synchronized void reject(Row row, List<String> cells, String message) {
    rejectedRows.add(row, cells, message);
    rejected++;
    listLeftOut(row, cells, message, true);
  }

  synchronized void skip(Row row, List<String> cells) {
    skipped++;
    listLeftOut(row, cells, row.reason(), false);
  }

  private void listLeftOut(Row row, List<String> cells, String message, boolean isRejection) {
    if (rejected + skipped > MOST_REJECTIONS) {
      unlisted++;
      return;
    }
    List<String> start =
        charactersOfCells > MOST_CHARACTERS_OF_CELLS
            ? null
            : cells.stream()
                .limit(MOST_CELLS)
                .map(cell -> LabelRules.cut(cell, LONGEST_CELL))
                .toList();
    charactersOfCells +=
        start == null ? 0 : start.stream().mapToInt(cell -> cell.length() + 5).sum();
    problems.add(
        new RowProblem(
            row.number(),
            LabelRules.cut(message, LONGEST_MESSAGE),
            isRejection,
            isRejection ? null : true,
            start));
  }

  /** Empty when no row was rejected. */
  synchronized List<List<String>> rejectedLines(List<String> header) {
    return rejected == 0 ? List.of() : rejectedRows.lines(header);
  }

  ObjectId id() {
    return id;
  }

  synchronized void waitForBudget(boolean waits) {
    waitingForBudget = waits;
  }

  synchronized void finish() {
    if (isRunning()) {
      state = ImportReport.DONE;
    }
  }

  synchronized void fail(long row, String message) {
    if (isRunning()) {
      state = ImportReport.FAILED;
      waitingForBudget = false;
      list(row, message, true);
    }
  }

  synchronized boolean isRunning() {
    return state.equals(ImportReport.RUNNING);
  }

  synchronized ImportReport report() {
    return new ImportReport(
        id,
        owner,
        name,
        state,
        dryRun,
        totalRows,
        imported,
        unchanged,
        rejected,
        waitingForBudget,
        problems.stream().sorted(Comparator.comparingLong(RowProblem::row)).toList(),
        unlisted,
        Instant.now(),
        columns,
        List.copyOf(sample),
        new ImportReport.Extras(
            skipped, withoutOwner, visits, totalVisits, readVisits, fetched, questions));
  }

  private void list(long row, String message, boolean isRejection) {
    problems.add(
        new RowProblem(
            row,
            LabelRules.cut(message, row == 0 ? 2 * LONGEST_MESSAGE : LONGEST_MESSAGE),
            isRejection,
            null,
            null));
  }
}
