package io.tinyhop.link.adapters.imports.read;

import java.io.IOException;
import java.io.Reader;

/**
 * The tokens of MySQL's dialect, without comments. A statement can be megabytes long, and the
 * parsers of SQL hold all of one.
 */
final class SqlTokens {
  /** A MySQL TEXT has 64 KB. */
  private static final int LONGEST = 1 << 16;

  enum Kind {
    WORD,
    NAME,
    TEXT,
    SIGN,
    END
  }

  private final Reader source;
  private final char[] buffer = new char[1 << 14];
  private final StringBuilder token = new StringBuilder();
  private int at;
  private int filled;
  private Kind kind = Kind.SIGN;

  SqlTokens(Reader source) {
    this.source = source;
  }

  Kind kind() {
    return kind;
  }

  String text() {
    return token.toString();
  }

  boolean isCut() {
    return token.length() >= LONGEST;
  }

  boolean is(char sign) {
    return kind == Kind.SIGN && token.length() == 1 && token.charAt(0) == sign;
  }

  boolean is(String word) {
    return kind == Kind.WORD && word.equalsIgnoreCase(text());
  }

  boolean endsStatement() {
    return kind == Kind.END || is(';');
  }

  SqlTokens next() throws IOException {
    token.setLength(0);
    int c = take();
    while (Character.isWhitespace(c) || skippedComment(c)) {
      c = take();
    }
    if (c < 0) {
      kind = Kind.END;
    } else if (c == '\'' || c == '"' || c == '`') {
      readQuoted(c);
    } else {
      kind = isInWord(c) ? Kind.WORD : Kind.SIGN;
      keep(c);
      while (kind == Kind.WORD && isInWord(peek())) {
        keep(take());
      }
    }
    return this;
  }

  private boolean skippedComment(int c) throws IOException {
    if (c == '#' || (c == '-' && peek() == '-')) {
      while (peek() >= 0 && peek() != '\n') {
        take();
      }
      return true;
    } else if (c == '/' && peek() == '*') {
      take();
      int inner = take();
      while (inner >= 0 && !(inner == '*' && peek() == '/')) {
        inner = take();
      }
      take();
      return true;
    }
    return false;
  }

  /** One that the file ends in is the end. */
  private void readQuoted(int quote) throws IOException {
    for (int c = take(); c >= 0; c = take()) {
      if (c == quote && peek() != quote) {
        kind = quote == '`' ? Kind.NAME : Kind.TEXT;
        return;
      }
      keep(c == quote ? take() : c == '\\' && quote != '`' ? unescaped(take()) : c);
    }
    kind = Kind.END;
  }

  private static int unescaped(int c) {
    return switch (c) {
      case '0' -> 0;
      case 'b' -> '\b';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'Z' -> 0x1a;
      default -> c;
    };
  }

  private static boolean isInWord(int c) {
    return c >= 0 && (Character.isLetterOrDigit(c) || c == '_' || c == '$');
  }

  private void keep(int c) {
    if (!isCut()) {
      token.append((char) c);
    }
  }

  private int take() throws IOException {
    int c = peek();
    at++;
    return c;
  }

  private int peek() throws IOException {
    if (at >= filled) {
      at = 0;
      filled = source.read(buffer);
    }
    return filled < 0 ? -1 : buffer[at];
  }
}
