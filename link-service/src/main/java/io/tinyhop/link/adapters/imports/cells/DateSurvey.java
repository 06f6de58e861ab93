package io.tinyhop.link.adapters.imports.cells;

import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.adapters.imports.read.Row;
import io.tinyhop.link.adapters.imports.read.UnreadableFileException;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Learns from all the dates of a file which way round it writes day and month. */
public final class DateSurvey implements Consumer<Row> {
  private final Set<DateOrder> shown = EnumSet.noneOf(DateOrder.class);
  private @Nullable UnreadableFileException doubt;

  @Override
  public void accept(Row row) {
    for (Column column : Column.DATES) {
      String text = row.get(column).orElse("");
      Set<DateOrder> orders = text.isEmpty() ? Set.of() : Dates.ordersOf(text);
      if (orders.size() == 1) {
        shown.addAll(orders);
      }
      if (doubt == null && (orders.size() > 1 || shown.size() > 1)) {
        doubt =
            new UnreadableFileException(
                row.number(),
                "Day and month could be swapped in the date '"
                    + text
                    + "'. Say which comes first with dateOrder=dmy or dateOrder=mdy.");
      }
    }
  }

  /** Throws if some date depends on the order, and the others do not settle it. */
  public DateOrder order() {
    if (shown.size() != 1 && doubt != null) {
      throw doubt;
    }
    return shown.stream().findAny().orElse(DateOrder.DMY);
  }
}
