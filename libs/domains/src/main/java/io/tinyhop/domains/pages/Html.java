package io.tinyhop.domains.pages;

/** A whole page, and the Content-Security-Policy that allows just what it has. */
public record Html(String text, String policy) {
  /** For text within an element or a quoted attribute. */
  public static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }
}
