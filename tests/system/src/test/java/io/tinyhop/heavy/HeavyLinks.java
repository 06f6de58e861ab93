package io.tinyhop.heavy;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Requests for links that are as large as the manual allows, each in another way. */
final class HeavyLinks {
  /** On every link that {@link #tagged} gives. */
  static final String COMMON_TAG = "common";

  private static final int LONGEST_URL = 16_384;
  private static final int RULES = 50;

  private HeavyLinks() {}

  /** The most bytes as stored: a destination that is not ASCII is kept twice. */
  static Map<String, Object> largest(int n) {
    return new HashMap<>(
        Map.of(
            "url", url("largest/" + n, LONGEST_URL),
            "fallbackUrl", url("fallback/" + n, LONGEST_URL),
            "title", wide(n, 500),
            "tags",
                IntStream.range(0, 50)
                    .mapToObj(tag -> tag == 0 ? "largest" : wide(n * 50 + tag, 100))
                    .toList(),
            "rules",
                IntStream.range(0, RULES)
                    .mapToObj(
                        rule ->
                            Map.of(
                                "url",
                                url("rule/" + n + "/" + rule, 430),
                                "when",
                                Map.of("countries", List.of("DE"))))
                    .toList(),
            "split",
                IntStream.range(0, 10)
                    .mapToObj(
                        share -> Map.of("url", url("share/" + n + "/" + share, 2350), "weight", 1))
                    .toList()));
  }

  /** The most objects in memory, from hardly any text. */
  static Map<String, Object> finest(int n) {
    List<String> languages =
        IntStream.range(0, 80)
            .mapToObj(at -> "" + (char) ('a' + at / 26) + (char) ('a' + at % 26))
            .toList();
    return Map.of(
        "url",
        "https://example.com/finest/" + n,
        "rules",
        Collections.nCopies(
            RULES, Map.of("url", "https://example.com/", "when", Map.of("languages", languages))));
  }

  /** One rule, which in Shlink's form is a thousand rules of 1,500 conditions each. */
  static Map<String, Object> widest() {
    List<String> languages = IntStream.range(0, 1000).mapToObj(n -> "de-" + n).toList();
    Map<String, String> query =
        IntStream.range(0, 1500)
            .boxed()
            .collect(Collectors.toMap(n -> Integer.toString(n, 36), _ -> ""));
    return Map.of(
        "url",
        "https://example.com/widest",
        "rules",
        List.of(
            Map.of(
                "url",
                "https://example.com/",
                "when",
                Map.of("languages", languages, "query", query))));
  }

  /** The most hosts above its destinations, each of which is stored so that it can be blocked. */
  static Map<String, Object> deepest(int n) {
    return Map.of(
        "url",
        "https://example.com/deepest/" + n,
        "rules",
        IntStream.range(0, RULES)
            .mapToObj(
                rule ->
                    Map.of(
                        "url",
                        "https://" + "a.".repeat(115) + "h" + rule + ".example/",
                        "when",
                        Map.of("countries", List.of("DE"))))
            .toList());
  }

  /** All but one of its tags are on no other link. */
  static Map<String, Object> tagged(int n) {
    return Map.of(
        "url",
        "https://example.com/tagged/" + n,
        "tags",
        IntStream.range(0, 50)
            .mapToObj(tag -> tag == 0 ? COMMON_TAG : "tag-of-one-link-" + n + "-" + tag)
            .toList());
  }

  /** A text of its own for each number, in letters that take the most room. */
  static String wide(int n, int length) {
    String number = Integer.toString(n);
    return number + "字".repeat(length - number.length());
  }

  private static String url(String path, int bytes) {
    String start = "https://example.com/" + path + "/";
    return start + "é".repeat((bytes - start.length()) / 2);
  }
}
