package io.tinyhop.links;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The words under which a link is found. */
public final class SearchWords {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  private SearchWords() {}

  static List<String> of(String key, LinkTerms terms, LinkLabels labels) {
    String text =
        LinkKeys.codeOf(key) + " " + terms.url() + " " + requireNonNullElse(labels.title(), "");
    return BETWEEN_WORDS.splitAsStream(text.toLowerCase(Locale.ROOT)).distinct().toList();
  }
}
