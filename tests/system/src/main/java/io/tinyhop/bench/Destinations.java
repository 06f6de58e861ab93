package io.tinyhop.bench;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Made-up URLs in the shapes that people shorten, all on reserved domains. */
final class Destinations {
  private static final List<String> WORDS =
      List.of(
          "annual",
          "report",
          "summer",
          "sale",
          "guide",
          "release",
          "notes",
          "garden",
          "travel",
          "kitchen",
          "review",
          "podcast",
          "episode",
          "launch",
          "tickets",
          "festival",
          "design");

  private Destinations() {}

  /** The same URL for the same number, and another for every other. */
  static String numbered(int number) {
    var random = new SplittableRandom(number);
    String site = "https://www." + words(random, 2) + ".example/";
    return switch (random.nextInt(4)) {
      case 0 -> site + "watch?v=" + Long.toHexString(random.nextLong()) + "&t=" + number;
      case 1 -> site + "articles/" + number + "/" + words(random, 7);
      case 2 -> site + "docs/" + words(random, 3) + "/" + number + ".html#" + words(random, 2);
      default ->
          "%sproducts/%s/%s?utm_source=newsletter&utm_medium=email&utm_campaign=%s&ref=%x"
              .formatted(site, words(random, 4), number, words(random, 3), random.nextLong());
    };
  }

  private static String words(SplittableRandom random, int count) {
    return Stream.generate(() -> WORDS.get(random.nextInt(WORDS.size())))
        .limit(count)
        .collect(Collectors.joining("-"));
  }
}
