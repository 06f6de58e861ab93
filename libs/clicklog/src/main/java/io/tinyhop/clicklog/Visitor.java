package io.tinyhop.clicklog;

import io.tinyhop.visitors.Breakdown;
import java.util.List;

/**
 * All that is kept of whoever clicked.
 *
 * @param names one for each breakdown, in their order, and empty where the click had none
 */
public record Visitor(boolean bot, List<String> names) {
  @SuppressWarnings("EnumOrdinal") // The list is made in that order, and is never stored so.
  public String in(Breakdown breakdown) {
    return names.get(breakdown.ordinal());
  }
}
