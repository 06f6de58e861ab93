package io.tinyhop.link.adapters.imports.read;

import io.tinyhop.link.parts.fields.LabelRules;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The rows that a MySQL or MariaDB dump inserts. It is read as text, and nothing in it is run. */
final class SqlRows {
  private static final int MOST_COLUMNS = 100;
  private static final int MOST_TABLES = 500;
  private static final int LONGEST_NAME = 64;
  private static final int LONGEST_ROW = 1 << 18;
  private static final Set<String> NO_COLUMN =
      Set.of(
          "primary",
          "key",
          "unique",
          "index",
          "constraint",
          "fulltext",
          "spatial",
          "foreign",
          "check",
          "period");

  private final SqlTokens sql;
  private final YourlsTables tables;
  private final Map<String, List<String>> columnsByTable = new HashMap<>();
  private String database = "";

  SqlRows(Reader text, Pass pass) {
    sql = new SqlTokens(text);
    tables = new YourlsTables(pass);
  }

  void read() throws IOException {
    while (sql.next().kind() != SqlTokens.Kind.END) {
      if (sql.is("USE")) {
        database = name(sql.next()) + ".";
      } else if (sql.is("INSERT") || sql.is("REPLACE")) {
        readInsert();
      } else if (sql.is("CREATE")) {
        readCreate();
      }
      while (!sql.endsStatement()) {
        sql.next();
      }
    }
    tables.end();
  }

  private void readCreate() throws IOException {
    String table = tableAhead();
    if (sql.is('(') && columnsByTable.size() < MOST_TABLES) {
      List<String> columns = columns();
      columnsByTable.put(table, YourlsTables.isWanted(columns) ? columns : List.of());
    }
  }

  private void readInsert() throws IOException {
    String table = tableAhead();
    List<String> columns =
        sql.is('(')
            ? columns()
            : columnsByTable.getOrDefault(table, YourlsTables.usualColumnsOf(table));
    boolean hasMore = YourlsTables.isWanted(columns) && (sql.is("VALUES") || sql.is("VALUE"));
    while (hasMore && sql.next().is('(')) {
      readRow(table, columns);
      hasMore = sql.next().is(',');
    }
  }

  /**
   * The last name before the columns or the values, which the words that a statement may start with
   * never are.
   */
  private String tableAhead() throws IOException {
    String table = "";
    for (boolean isQualified = false;
        !sql.next().endsStatement() && !sql.is('(') && !sql.is("VALUES") && !sql.is("VALUE");
        isQualified = sql.is('.')) {
      if (!sql.is('.')) {
        table =
            (isQualified ? table.substring(table.lastIndexOf('.') + 1) + "." : database)
                + name(sql);
      }
    }
    return table;
  }

  /** The first word of each item in the brackets, and then goes past them. */
  private List<String> columns() throws IOException {
    List<String> columns = new ArrayList<>();
    boolean startsItem = true;
    for (int depth = 1; depth > 0 && !sql.next().endsStatement(); ) {
      String name = name(sql).toLowerCase(Locale.ROOT);
      if (startsItem
          && columns.size() < MOST_COLUMNS
          && (sql.kind() != SqlTokens.Kind.WORD || !NO_COLUMN.contains(name))) {
        columns.add(name);
      }
      depth += sql.is('(') ? 1 : sql.is(')') ? -1 : 0;
      startsItem = depth == 1 && sql.is(',');
    }
    if (!sql.endsStatement()) {
      sql.next();
    }
    return List.copyOf(columns);
  }

  /**
   * A value is its last token, which leaves out a character set in front of it. Dumps write their
   * times in UTC.
   */
  private void readRow(String table, List<String> columns) throws IOException {
    List<String> values = new ArrayList<>(List.of(""));
    long characters = 0;
    int depth = 1;
    while (depth > 0 && sql.next().kind() != SqlTokens.Kind.END) {
      depth += sql.is('(') ? 1 : sql.is(')') ? -1 : 0;
      if (depth == 1 && sql.is(',') && values.size() <= MOST_COLUMNS) {
        values.add("");
      } else if (sql.kind() != SqlTokens.Kind.SIGN && !sql.is("NULL") && characters < LONGEST_ROW) {
        values.set(values.size() - 1, sql.text());
        characters += sql.isCut() ? LONGEST_ROW : values.getLast().length();
      }
    }
    String fault =
        depth > 0
            ? "The dump is cut off in this row. Make it again."
            : characters >= LONGEST_ROW
                ? "The row is far longer than a link can be."
                : values.size() != columns.size()
                    ? "The row has " + values.size() + " values, not " + columns.size() + "."
                    : "";
    tables.add(table, columns, values, /* isInUtc= */ true, fault);
  }

  private static String name(SqlTokens token) {
    return LabelRules.cut(token.text(), LONGEST_NAME);
  }
}
