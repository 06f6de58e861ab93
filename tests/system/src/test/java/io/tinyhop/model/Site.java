package io.tinyhop.model;

import java.util.Locale;

/** A world's two short domains. */
enum Site {
  /** The installation's default domain. */
  MAIN,
  /** An added domain that ignores case. */
  CASELESS;

  /** Equal for all spellings of one code. */
  String fold(String code) {
    return this == MAIN ? code : code.toLowerCase(Locale.ROOT);
  }
}
