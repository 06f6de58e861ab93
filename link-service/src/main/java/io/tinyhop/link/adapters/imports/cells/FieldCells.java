package io.tinyhop.link.adapters.imports.cells;

import io.tinyhop.link.adapters.imports.read.Column;
import io.tinyhop.link.parts.fields.LinkField;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.link.parts.fields.ValueType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the fields that a file gives just as a request would. {@link Column} says which those are.
 */
public final class FieldCells {
  private FieldCells() {}

  public static LinkRequest requestOf(Cells cells) {
    LinkRequest request = new LinkRequest();
    Column.PLAIN_FIELDS.forEach((field, column) -> read(cells, column, field, request));
    return request;
  }

  private static <T> void read(
      Cells cells, Column column, LinkField<T> field, LinkRequest request) {
    request.set(field, valueOf(cells, column, field.type()));
  }

  @SuppressWarnings("unchecked") // Each branch reads the type that it has just tested for.
  private static <T> @Nullable T valueOf(Cells cells, Column column, ValueType<T> type) {
    Optional<?> value;
    if (type.equals(ValueType.FLAG)) {
      value = cells.flag(column);
    } else if (type.equals(ValueType.NUMBER)) {
      value = cells.count(column);
    } else if (type.equals(ValueType.TIME)) {
      value = cells.time(column);
    } else if (type.equals(ValueType.TREE)) {
      value = cells.tree(column);
    } else if (type.equals(ValueType.TEXTS)) {
      value = Optional.of(cells.list(column));
    } else {
      value = cells.value(column);
    }
    return (T) value.orElse(null);
  }
}
