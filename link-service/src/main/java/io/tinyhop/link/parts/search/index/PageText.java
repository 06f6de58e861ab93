package io.tinyhop.link.parts.search.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** Text on a page: its length in two bytes, then UTF-8. */
final class PageText {
  private PageText() {}

  static ByteBuffer put(ByteBuffer page, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return page.putChar((char) bytes.length).put(bytes);
  }

  static String get(ByteBuffer page) {
    byte[] bytes = new byte[page.getChar()];
    page.get(bytes);
    return new String(bytes, UTF_8);
  }
}
