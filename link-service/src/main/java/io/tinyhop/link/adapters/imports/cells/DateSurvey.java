package io.tinyhop.link.adapters.imports.cells;

import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Questions;
import io.tinyhop.link.adapters.imports.read.Row;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Learns from all the dates of a file which way round it writes day and month. */
public final class DateSurvey implements Consumer<Row> {
  private final Set<DateOrder> shown = EnumSet.noneOf(DateOrder.class);
  private @Nullable String doubtful;

  @Override
  public void accept(Row row) {
    for (Column column : Column.DATES) {
      String text = row.get(column).orElse("");
      Set<DateOrder> orders = text.isEmpty() ? Set.of() : Dates.ordersOf(text);
      if (orders.size() == 1) {
        shown.addAll(orders);
      }
      if (doubtful == null && (orders.size() > 1 || shown.size() > 1)) {
        doubtful = text;
      }
    }
  }

  /** Asks if some date depends on the order, and the others do not settle it. */
  public DateOrder order(Questions questions) {
    if (shown.size() != 1 && doubtful != null) {
      questions.ask(
          "dateOrder",
          "Day and month could be swapped in the date '" + doubtful + "'. Which comes first?",
          List.of("dmy", "mdy"));
    }
    return shown.stream().findAny().orElse(DateOrder.DMY);
  }
}
