package io.tinyhop.link.adapters.formats.spreadsheet;

/** A leading apostrophe keeps a spreadsheet from running a cell as a formula. */
public final class Formulas {
  private static final String STARTS = "=+-@\t\r\n'";

  private Formulas() {}

  public static String disarmed(String text) {
    return startsOne(text, 0) ? "'" + text : text;
  }

  /** Undoes {@link #disarmed}. An apostrophe before anything else is part of the text. */
  public static String textOf(String cell) {
    return cell.startsWith("'") && startsOne(cell, 1) ? cell.substring(1) : cell;
  }

  private static boolean startsOne(String text, int at) {
    return text.length() > at && STARTS.indexOf(text.charAt(at)) >= 0;
  }
}
