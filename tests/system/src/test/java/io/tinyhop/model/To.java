package io.tinyhop.model;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A destination. Its URL holds a word of its own, by which it is recognised wherever it shows. */
record To(Host host, int word) {
  static final Pattern MARK = Pattern.compile("secret(\\d+)x");

  String mark() {
    return "secret" + word + "x";
  }

  static Set<Integer> wordsIn(Pattern marks, String text) {
    return marks
        .matcher(text)
        .results()
        .map(found -> Integer.valueOf(found.group(1)))
        .collect(Collectors.toSet());
  }
}
